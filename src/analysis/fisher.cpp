#include "analysis/fisher.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/missing.hpp"
#include "numeric/distributions.hpp"

namespace logitude {
namespace {

/// Tables whose log probabilities differ by less are equally likely, as in R.
constexpr double tie = 1e-7;
/// Steps of work after which the search gives up. It is a count, so every machine stops alike.
constexpr double most_steps = 4e6;

/// The hypergeometric probabilities come from their ratios, outward from the mode, which stays
/// accurate where differences of huge log factorials would not.
std::optional<double> of_two_groups(const TwoByTwo& table) {
  const double size = table.group.total(), rest = table.reference.total(), events = table.events();
  const double mode = std::floor((size + 1) * (events + 1) / (table.total() + 2));
  std::vector<double> weights{1};
  double observed = table.group.events == mode ? 1 : 0;
  for (const double step : {1.0, -1.0}) {
    double weight = 1;
    for (double k = mode; weight > 1e-305;) {
      weight *= step > 0 ? (size - k) * (events - k) / ((k + 1) * (rest - events + k + 1))
                         : k * (rest - events + k) / ((size - k + 1) * (events - k + 1));
      k += step;
      if (k == table.group.events) observed = weight;
      weights.push_back(weight);
      if (static_cast<double>(weights.size()) > most_steps) return {};
    }
  }
  double all = 0, as_extreme = 0;
  for (const double weight : weights) {
    all += weight;
    if (weight <= observed * (1 + tie)) as_extreme += weight;
  }
  return as_extreme / all;
}

/// Mehta and Patel's network algorithm. A table is a path that gives each group in turn some of the
/// events, and its length is the sum of the log binomial coefficients on the way. Bounds on what
/// can follow settle most paths early, and paths of equal length go on as one.
class Network {
 public:
  Network(std::vector<int> sizes, int events)
      : sizes_(std::move(sizes)), events_(events), stages_(sizes_.size() + 1) {
    stages_.back() = {.longest = {0}, .shortest = {0}};
    for (std::size_t group = sizes_.size(); group-- > 0;) bound(group);
  }

  std::optional<double> share_no_longer_than(double length) {
    threshold_ = length + tie;
    Nodes nodes(events_ + 1);
    nodes[events_] = {{0, 1}};
    for (std::size_t group = 0; group < sizes_.size(); ++group) {
      Nodes next(events_ + 1);
      for (int left = 0; left <= events_; ++left) {
        if (!nodes[left].empty()) advance(group, left, merged(std::move(nodes[left])), next);
        if (steps_ > most_steps) return {};
      }
      nodes = std::move(next);
    }
    return std::min(share_, 1.0);
  }

 private:
  struct Path {
    double length = 0;
    double probability = 0;
  };
  /// The unsettled paths, by the number of events that they have left.
  using Nodes = std::vector<std::vector<Path>>;

  /// What can happen from one group on.
  struct Stage {
    int size = 0;                 ///< Of this group and the later ones.
    std::vector<double> steps;    ///< By the number of events that this group takes.
    std::vector<double> longest;  ///< By the number of events left.
    std::vector<double> shortest;
  };

  void bound(std::size_t group) {
    const Stage& later = stages_[group + 1];
    Stage& stage = stages_[group];
    stage.size = later.size + sizes_[group];
    stage.longest.assign(std::min(stage.size, events_) + 1, -infinity);
    stage.shortest.assign(stage.longest.size(), infinity);
    for (int taken = 0; taken <= std::min(sizes_[group], events_); ++taken) {
      const double step = stage.steps.emplace_back(log_choose(sizes_[group], taken));
      for (int left = 0; left <= std::min(later.size, events_ - taken); ++left) {
        double& longest = stage.longest[left + taken];
        double& shortest = stage.shortest[left + taken];
        longest = std::max(longest, step + later.longest[left]);
        shortest = std::min(shortest, step + later.shortest[left]);
      }
    }
  }

  static std::vector<Path> merged(std::vector<Path> paths) {
    std::ranges::sort(paths, {}, &Path::length);
    std::vector<Path> distinct;
    for (const Path& path : paths) {
      if (distinct.empty() || path.length > distinct.back().length + (tie / 1000)) {
        distinct.push_back(path);
      } else {
        distinct.back().probability += path.probability;
      }
    }
    return distinct;
  }

  /// Takes `paths`, shortest first, through `group`.
  void advance(std::size_t group, int left, const std::vector<Path>& paths, Nodes& next) {
    const Stage& stage = stages_[group];
    const Stage& later = stages_[group + 1];
    std::vector<double> probability_before{0};
    for (const Path& path : paths) {
      probability_before.push_back(probability_before.back() + path.probability);
    }
    const auto count_within = [&paths](double length) {
      return std::ranges::upper_bound(paths, length, {}, &Path::length) - paths.begin();
    };
    const double all_ways = log_choose(stage.size, left);
    for (int taken = std::max(0, left - later.size); taken <= std::min(left, sizes_[group]);
         ++taken) {
      const int rest = left - taken;
      const double step = stage.steps[taken];
      const double chance = std::exp(step + log_choose(later.size, rest) - all_ways);
      const auto settled = count_within(threshold_ - step - later.longest[rest]);
      const auto possible = count_within(threshold_ - step - later.shortest[rest]);
      share_ += chance * probability_before[settled];
      for (auto i = settled; i < possible; ++i) {
        next[rest].push_back({paths[i].length + step, paths[i].probability * chance});
      }
      steps_ += static_cast<double>(2 + possible - settled);
      if (steps_ > most_steps) return;
    }
  }

  std::vector<int> sizes_;
  int events_;
  std::vector<Stage> stages_;
  double threshold_ = 0;
  double share_ = 0;
  double steps_ = 0;
};

}  // namespace

std::optional<double> fisher_p_value(std::span<const OutcomeCounts> groups) {
  if (groups.size() == 2) return of_two_groups({groups[0], groups[1]});
  OutcomeCounts all;
  for (const OutcomeCounts& group : groups) all += group;
  // The test is symmetric, and the rarer outcome makes the smaller network.
  const double rarer = std::min(all.events, all.others);
  double bounding_steps = 0, observed = 0;
  for (const OutcomeCounts& group : groups) {
    bounding_steps += (rarer + 1) * (std::min(group.total(), rarer) + 1);
    observed += log_choose(group.total(), group.events);
  }
  // Past a million rows, the rounding in a log factorial would be mistaken for a difference.
  if (bounding_steps > most_steps || all.total() > 1e6) return {};

  std::vector<int> sizes;
  for (const OutcomeCounts& group : groups) sizes.push_back(static_cast<int>(group.total()));
  std::ranges::sort(sizes);
  return Network(std::move(sizes), static_cast<int>(rarer)).share_no_longer_than(observed);
}

}  // namespace logitude
