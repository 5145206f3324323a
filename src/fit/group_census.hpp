#pragma once

#include <optional>
#include <vector>

#include "design/sample.hpp"
#include "pass/pass.hpp"

namespace logitude {

/// Some groups, and their rows.
struct GroupTally {
  double groups = 0;
  std::size_t rows = 0;
  double observations = 0;
  double weight = 0;
  double events = 0;
  double event_weight = 0;

  void merge(const GroupTally& later);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(groups, rows, observations, weight, events, event_weight);
  }
};

struct GroupCensus {
  /// Two rows of one group that differ in something that they should share.
  struct Conflict {
    std::size_t position = 0;  ///< In the pass's `shared`.
    std::size_t first_row = 0;
    std::size_t other_row = 0;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(position, first_row, other_row);
    }
  };

  GroupTally varied;  ///< The groups that have both outcomes.
  GroupTally constant;
  /// The weighted log-probability of the outcomes if, within groups, all orders were as likely.
  double log_chance = 0;
  double largest_recursion = 0;  ///< A group's observations times those with its rarer outcome.
  std::optional<Conflict> conflict;

  void merge(const GroupCensus& later);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(varied, constant, log_chance, largest_recursion, conflict);
  }
};

/// Counts a sample's groups.
struct GroupCensusPass {
  using Totals = GroupCensus;

  Sample sample;
  std::vector<Expression> shared;  ///< What should be the same in all of a group's rows.

  [[nodiscard]] Schedule schedule() const {
    return {.stage = "Counting groups", .group = sample.group};
  }
  [[nodiscard]] std::unique_ptr<Worker<GroupCensus>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sample, shared);
  }
};

}  // namespace logitude
