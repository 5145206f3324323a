#include "family/conditional_bernoulli.hpp"

#include <cmath>
#include <functional>

namespace logitude {
namespace {

/// The square of the odds at this distance from the centre is still a finite number.
constexpr double farthest = 300;

/// Log odds that divide the trials that are sure to succeed from those that are sure not to.
double centre_of(std::span<const double> log_odds, std::size_t successes) {
  if (std::ranges::none_of(log_odds, [](double x) { return std::abs(x) > farthest; })) return 0;
  Vector sorted(log_odds.begin(), log_odds.end());
  const auto last_success = sorted.begin() + static_cast<std::ptrdiff_t>(successes) - 1;
  std::ranges::nth_element(sorted, last_success, std::greater());
  return *last_success;
}

}  // namespace

double ConditionalBernoulli::condition(std::span<const double> log_odds,
                                       std::span<const char> succeeded) {
  successes_ = succeeded.size() - std::ranges::count(succeeded, 0);
  probabilities_.resize(log_odds.size());
  given_count_.resize(log_odds.size() * successes_);
  given_total_.resize(given_count_.size());
  const double log_probability = sweep_forward(log_odds, succeeded);
  sweep_back();
  return log_probability;
}

double ConditionalBernoulli::sweep_forward(std::span<const double> log_odds,
                                           std::span<const char> succeeded) {
  const double centre = centre_of(log_odds, successes_);
  Vector& ratios = by_count_;
  ratios.assign(successes_, 0);
  double log_probability = 0;
  for (std::size_t i = 0; i < log_odds.size(); ++i) {
    // A trial beyond the bound is certain, so its excess counts only if it went the other way.
    const double bounded = std::clamp(log_odds[i] - centre, -farthest, farthest);
    const double excess = log_odds[i] - centre - bounded;
    log_probability += succeeded[i] != 0 ? bounded + std::min(excess, 0.0) : -std::max(excess, 0.0);
    const double odds = std::exp(bounded);
    double* chances = &given_count_[i * successes_];
    double failure_below = 1;
    for (std::size_t j = 0, counts = most_by(i); j < counts; ++j) {
      const double sum = ratios[j] + odds;
      const double inverse = 1 / sum;
      const double failure = ratios[j] * inverse;
      chances[j] = odds * inverse;
      ratios[j] = sum * failure_below;
      failure_below = failure;
    }
  }
  for (const double ratio : ratios) log_probability -= std::log(ratio);
  return log_probability;
}

void ConditionalBernoulli::sweep_back() {
  // The chance of each number of successes up to the trial in hand.
  Vector& counts = by_count_;
  counts.assign(successes_ + 1, 0);
  counts.back() = 1;
  for (std::size_t i = probabilities_.size(); i-- > 0;) {
    const double* chances = &given_count_[i * successes_];
    double* joint = &given_total_[i * successes_];
    double probability = 0;
    for (std::size_t j = 0, most = most_by(i); j < most; ++j) {
      const double success = joint[j] = counts[j + 1] * chances[j];
      probability += success;
      counts[j] += success;
      counts[j + 1] -= success;
    }
    probabilities_[i] = probability;
  }
}

void ConditionalBernoulli::earlier_sums(std::span<const Strip> x, std::span<Strip> out) {
  // The mean sum of x over the successes so far, given each number of them.
  sums_.assign(successes_ + 1, {});
  for (std::size_t i = 0; i < x.size(); ++i) {
    const Strip own = x[i];
    Strip earlier{};
    for (std::size_t j = most_by(i); j-- > 0;) {
      const double chance = given_count_[(i * successes_) + j];
      const double joint = given_total_[(i * successes_) + j];
      const Strip fewer = sums_[j];
      Strip& sum = sums_[j + 1];
      for (std::size_t c = 0; c < own.size(); ++c) {
        earlier[c] += joint * fewer[c];
        sum[c] += chance * (fewer[c] + own[c] - sum[c]);
      }
    }
    out[i] = earlier;
  }
}

}  // namespace logitude
