#include "fit/part.hpp"

#include <limits>

#include "base/message.hpp"
#include "fit/clusters.hpp"
#include "formula/resolve.hpp"

namespace logitude {
namespace {

Tallies tally_values(const Sample& sample, const Expression& expression, const Runner& runner) {
  return runner.reduce(TallyPass{sample, {{expression, std::numeric_limits<std::int32_t>::max()}}});
}

Vector outcome_shares_of(const Fit& part, const Tally& outcomes) {
  if (part.specification.sample.non_events) {
    const double rate = part.events.weight / part.weight;
    return {1 - rate, rate};
  }
  Vector shares(part.outcome_shares.size());
  for (const auto& [position, weight] : outcomes.levels) {
    shares[static_cast<std::size_t>(std::get<double>(position))] = weight / part.weight;
  }
  return shares;
}

}  // namespace

Fit part_of(const Fit& whole, const Expression& condition, const Runner& runner) {
  Fit part = whole;
  Sample& sample = part.specification.sample;
  sample = sample.where(condition);
  const Tallies totals = tally_values(sample, sample.outcome, runner);
  part.rows = totals.rows;
  part.observations = totals.observations;
  part.weight = totals.weight;
  part.events = count_events(sample, runner);
  part.outcome_shares = outcome_shares_of(part, totals.items[0]);
  for (const double share : part.outcome_shares) {
    if (share > 1e-13) continue;
    throw DataError{
        say("Not every value of the outcome '{}' occurs, so there is nothing to explain. Merge "
            "this group with another, or leave it out with {}.",
            part.description.outcome, option("where"))};
  }
  // A stratum without any of the part's rows has no share in its degrees of freedom.
  for (Factor& strata : part.sampling.strata) {
    const Tally present = tally_values(sample, strata.expression, runner).items[0];
    strata.levels = constants_of(levels_of(present, field_of(strata.expression, runner.schema())));
    if (!part.sampling.cluster) count_rows_in_strata(part.sampling, sample, part.options(), runner);
  }
  return part;
}

void describe_whole(Fit& whole, const Runner& runner) {
  Summary& summary = whole.description.summary;
  summary.set("n", whole.observations);
  summary.set("rows", static_cast<double>(whole.rows));
  if (whole.description.outcomes.empty()) {
    summary.set("events", whole.events.count);
    summary.set("event_rate", whole.events.weight / whole.weight);
  }
  Sampling& sampling = whole.sampling;
  if (!sampling.cluster) return;
  const Sample& sample = whole.specification.sample;
  count_clusters(sampling, runner.reduce(ClusterPass{sample, sampling}), sample, whole.options(),
                 runner);
}

}  // namespace logitude
