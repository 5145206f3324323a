#include "fit/resampler.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "base/parallel.hpp"
#include "fit/clusters.hpp"
#include "fit/copy_pass.hpp"
#include "formula/algebra.hpp"
#include "formula/resolve.hpp"
#include "pass/thread_runner.hpp"

namespace logitude {
namespace {

// Names that no formula can spell.
constexpr const char* outcome_name = "`outcome";
constexpr const char* frequency_name = "`frequency";
constexpr const char* multiplier_name = "`multiplier";

/// The strata and the clusters are the last of the copied columns.
Vector take_last(std::vector<Vector>& columns) {
  Vector last = std::move(columns.back());
  columns.pop_back();
  return last;
}

/// Each row's stratum. Takes the strata's column from `rows`, if there is one.
std::vector<std::int32_t> strata_of(CopiedRows& rows, const Fit& whole, const Schema& schema) {
  std::vector<std::int32_t> strata(rows.outcome.size());
  if (!whole.sampling.strata.empty()) {
    const Factor& factor = whole.sampling.strata[0];
    LevelCoder(factor.levels, field_of(factor.expression, schema))
        .code(take_last(rows.columns).data(), strata.size(), strata.data());
  } else if (whole.options().case_control && !whole.sampling.cluster) {
    std::ranges::transform(rows.outcome, strata.begin(), [](double y) { return y > 0 ? 1 : 0; });
  }
  return strata;
}

/// Numbers the sampling units as they first appear, and enters each in its stratum.
class UnitRoll {
 public:
  explicit UnitRoll(Overflow& memory) : memory_(memory) {}

  std::uint32_t add(std::size_t stratum, double copies) {
    while (strata.size() <= stratum) strata.emplace_back(&memory_);
    strata[stratum].units.push_back(units_);
    strata[stratum].copies.push_back(copies);
    strata[stratum].size += copies;
    return units_++;
  }

  std::uint32_t cluster(std::size_t stratum, double key) {
    numbers_.resize(std::max(numbers_.size(), stratum + 1));
    const auto [entry, is_new] = numbers_[stratum].try_emplace(key);
    if (is_new) entry->second = add(stratum, 1);
    return entry->second;
  }

  std::vector<UnitDraws::Stratum> strata;

 private:
  Overflow& memory_;
  std::vector<std::unordered_map<double, std::uint32_t>> numbers_;
  std::uint32_t units_ = 0;
};

// Drawing n of a stratum's n clusters gives (n - 1)/n of the variance: half of it, in the usual
// survey. Rao and Wu draw one fewer. A lone cluster gets an empty partner, which centres it on 0.
void choose_draws(std::span<UnitDraws::Stratum> strata, const Fit& whole) {
  const bool is_stratified = !whole.options().strata.empty();
  for (std::size_t h = 0; h < strata.size(); ++h) {
    double& size = strata[h].size;
    if (is_survey(whole.options())) size = std::max({size, whole.sampling.clusters[h], 2.0});
    strata[h].draws = is_stratified ? size - 1 : size;
  }
}

/// One thread's view of the rows, with weights that it draws anew for each replicate.
struct Resample {
  Resample(std::vector<Column> columns, std::size_t rows, Overflow& memory)
      : multipliers(rows, &memory),
        by_cluster(&memory),
        runner(with_multipliers(std::move(columns)), {.threads = 1}) {}

  [[nodiscard]] std::vector<Column> with_multipliers(std::vector<Column> columns) const {
    columns.push_back({{multiplier_name}, {{multipliers.data(), multipliers.size()}}});
    return columns;
  }

  std::pmr::vector<double> multipliers;
  std::pmr::vector<double> by_cluster;
  ThreadRunner runner;
};

}  // namespace

bool share_resamples(const Fit& fit, const Fit& whole) {
  return fit.sampling.cluster == whole.sampling.cluster &&
         (fit.rows == whole.rows ||
          fit.specification.sample.keep == whole.specification.sample.keep);
}

Resampler::Resampler(const Fit& whole, const Runner& runner)
    : whole_(whole), overflow_(runner.resources()) {
  runner.require_rows_at_hand("The bootstrap");
  const Schema& schema = runner.schema();
  const Sampling& sampling = whole.sampling;
  CopyPass pass{whole.specification.sample};
  for (const Field& field : schema) pass.expressions.push_back(Expression::name(field.name));
  if (sampling.cluster) pass.expressions.push_back(*sampling.cluster);
  for (const Factor& factor : sampling.strata) pass.expressions.push_back(factor.expression);
  for (const Field& field : schema) columns_.push_back({field});
  if (pass.sample.non_events)
    columns_.insert(columns_.end(), {{{outcome_name}}, {{frequency_name}}});

  UnitRoll roll(overflow_);
  runner.map(pass, [&](CopiedRows rows) {
    const std::vector<std::int32_t> strata = strata_of(rows, whole, schema);
    const Vector keys = sampling.cluster ? take_last(rows.columns) : Vector();
    for (std::size_t i = 0; i < strata.size(); ++i) {
      if (sampling.cluster) {
        cluster_of_row_.push_back(roll.cluster(strata[i], keys[i]));
      } else {
        roll.add(strata[i], rows.frequency.empty() ? 1 : rows.frequency[i]);
      }
    }
    rows_ += strata.size();
    rows.columns.push_back(std::move(rows.outcome));
    rows.columns.push_back(std::move(rows.frequency));
    for (std::size_t j = 0; j < columns_.size() && !strata.empty(); ++j) {
      const Chunk chunk = Column::numbers("", std::move(rows.columns[j])).chunks.front();
      columns_[j].chunks.push_back(kept(chunk, runner.resources()));
    }
  });
  choose_draws(roll.strata, whole);
  draws_.emplace(std::move(roll.strata), *whole.options().seed);
}

Sample Resampler::observed(const Fit& fit) const {
  Sample sample = fit.specification.sample;
  if (share_resamples(fit, whole_)) sample.keep.reset();
  if (sample.non_events) {
    sample.non_events.reset();
    sample.outcome = Expression::name(outcome_name);
    sample.frequency = Expression::name(frequency_name);
  }
  return sample;
}

Sample Resampler::resampled(const Fit& fit) const {
  Sample sample = observed(fit);
  sample.weight = sample.weight.value_or(Expression::number(1)) * Expression::name(multiplier_name);
  return sample;
}

void Resampler::for_each(std::string_view stage, const Work& work) const {
  const FitOptions& options = whole_.options();
  std::vector<std::unique_ptr<Resample>> resamples(thread_count(options.resources));
  const auto one = [&](std::size_t replicate, unsigned thread) {
    if (!resamples[thread])
      resamples[thread] = std::make_unique<Resample>(columns_, rows_, overflow_);
    auto& [multipliers, by_cluster, runner] = *resamples[thread];
    if (cluster_of_row_.empty()) {
      draws_->draw(replicate, multipliers);
    } else {
      by_cluster.resize(draws_->units());
      draws_->draw(replicate, by_cluster);
      for (std::size_t i = 0; i < rows_; ++i) multipliers[i] = by_cluster[cluster_of_row_[i]];
    }
    work(replicate, thread, runner);
  };
  in_parallel(*options.replicates, options.resources, stage, one);
}

}  // namespace logitude
