#include "fit/group_census.hpp"

#include <algorithm>
#include <cmath>

#include "design/row_reader.hpp"
#include "numeric/distributions.hpp"

namespace logitude {
namespace {

class GroupCensusWorker final : public Worker<GroupCensus> {
 public:
  GroupCensusWorker(const GroupCensusPass& pass, const Schema& schema)
      : rows_(pass.sample, schema) {
    for (const Expression& expression : pass.shared) shared_.push_back(rows_.add(expression));
  }

  GroupCensus sweep(const Stretch& stretch) override {
    GroupCensus census;
    for (rows_.start(stretch); rows_.next();) {
      std::size_t first = 0;
      for (const std::size_t end : rows_.group_ends()) {
        count(tally(first, end), census);
        if (!census.conflict) census.conflict = find_conflict(first, end);
        first = end;
      }
    }
    return census;
  }

 private:
  GroupTally tally(std::size_t first, std::size_t end) {
    GroupTally group{.groups = 1, .rows = end - first};
    const double* outcome = rows_.outcome();
    for (std::size_t i = first; i < end; ++i) {
      const double copies = rows_.frequency() != nullptr ? rows_.frequency()[i] : 1;
      const double weight = rows_.weight() != nullptr ? rows_.weight()[i] : 1;
      group.observations += copies;
      group.weight += weight;
      group.events += copies * outcome[i];
      group.event_weight += weight * outcome[i];
    }
    // The outcome of a row of counts is a share.
    group.events = std::round(group.events);
    return group;
  }

  static void count(const GroupTally& group, GroupCensus& census) {
    const double n = group.observations;
    const double rarer = std::min(group.events, n - group.events);
    if (rarer == 0) return census.constant.merge(group);
    census.varied.merge(group);
    census.log_chance -= group.weight / n * log_choose(n, rarer);
    census.largest_recursion = std::max(census.largest_recursion, n * rarer);
  }

  std::optional<GroupCensus::Conflict> find_conflict(std::size_t first, std::size_t end) {
    for (std::size_t position = 0; position < shared_.size(); ++position) {
      const double* values = rows_.values(shared_[position]);
      for (std::size_t i = first + 1; i < end; ++i) {
        if (values[i] != values[first]) return {{position, rows_.row(first), rows_.row(i)}};
      }
    }
    return std::nullopt;
  }

  RowReader rows_;
  std::vector<Evaluator::Slot> shared_;
};

}  // namespace

void GroupTally::merge(const GroupTally& later) {
  groups += later.groups;
  rows += later.rows;
  observations += later.observations;
  weight += later.weight;
  events += later.events;
  event_weight += later.event_weight;
}

void GroupCensus::merge(const GroupCensus& later) {
  varied.merge(later.varied);
  constant.merge(later.constant);
  log_chance += later.log_chance;
  largest_recursion = std::max(largest_recursion, later.largest_recursion);
  if (!conflict) conflict = later.conflict;
}

std::unique_ptr<Worker<GroupCensus>> GroupCensusPass::worker(const Schema& schema) const {
  return std::make_unique<GroupCensusWorker>(*this, schema);
}

}  // namespace logitude
