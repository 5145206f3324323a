#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "data/window.hpp"
#include "design/group_coder.hpp"
#include "design/sample.hpp"
#include "formula/evaluator.hpp"
#include "pass/pass.hpp"

namespace logitude {

/// How a row of grouped counts is read.
enum class Counts {
  together,  ///< As one row whose outcome is the share of events.
  apart      ///< As a row of events and a row of non-events, each with its frequency.
};

/// Walks a sample's rows in a stretch, a block at a time. Every worker has one.
///
///     for (rows.start(stretch); rows.next();) use(rows.values(slot), rows.weight());
class RowReader {
 public:
  /// With `groups`, each block holds rows of one group, and rows in none are left out.
  RowReader(const Sample& sample, const Schema& schema, Counts counts = Counts::together,
            std::span<const Factor> groups = {});

  [[nodiscard]] const Schema& schema() const { return schema_; }
  /// Evaluates on the current block.
  Evaluator& evaluator() { return on_block_; }
  Evaluator::Slot add(const Expression& resolved) { return on_block_.add(resolved); }

  void start(const Stretch& stretch);
  /// Moves to the next block, which is never empty. False at the end of the stretch.
  bool next();

  [[nodiscard]] std::size_t size() const { return block_.size(); }
  /// Differs for each block, for those who cache what they compute from one.
  [[nodiscard]] std::uint64_t serial() const { return serial_; }
  [[nodiscard]] std::size_t group() const { return group_; }
  /// Counted from 0 in the data.
  [[nodiscard]] std::size_t row(std::size_t i) const {
    return stretch_.rows_before + window_.row(block_.position(i));
  }
  /// In a pass over whole groups, where each ends in the block, which may then be of any size.
  [[nodiscard]] std::span<const std::uint32_t> group_ends() const { return group_ends_; }

  const double* values(Evaluator::Slot slot) { return on_block_.values(slot); }
  const double* outcome() { return counted_outcome_ ? counted_outcome_ : values(outcome_); }
  /// How many times each row is repeated. Null if none is.
  [[nodiscard]] const double* frequency() const { return frequency_; }
  /// Frequency times sampling weight. Null if there is neither.
  [[nodiscard]] const double* weight() const { return weight_; }
  /// The sum of `weight()`.
  [[nodiscard]] double total_weight() const;

 private:
  using OptionalSlot = std::optional<Evaluator::Slot>;

  bool next_window();
  void move_to_whole_groups();
  void select_rows();
  void drop_constant_groups();
  void find_group_ends();
  void sort_by_group();
  void split_counts();
  void weigh();

  const Schema& schema_;
  Window window_;
  Excerpt block_;
  Evaluator on_window_;
  Evaluator on_block_;

  OptionalSlot keep_;
  GroupCoder grouper_;
  std::optional<std::pair<Evaluator::Slot, Evaluator::Slot>> counts_to_split_;
  OptionalSlot events_to_vary_, non_events_to_vary_;
  Evaluator::Slot outcome_;
  OptionalSlot non_events_, frequency_slot_, weight_slot_;

  Stretch stretch_;
  std::size_t next_row_ = 0;
  bool whole_window_ = true;
  std::vector<std::uint32_t> selected_;   // Positions in the window, unless it is taken whole.
  std::vector<double> is_event_;          // For each of those, if counts are split.
  const std::int32_t* groups_ = nullptr;  // For each row of the window.
  std::size_t taken_ = 0;
  std::size_t available_ = 0;
  std::vector<std::uint32_t> group_ends_;  // In the window, until its rows have been selected.

  std::uint64_t serial_ = 0;
  std::size_t group_ = 0;
  const double* counted_outcome_ = nullptr;
  const double* frequency_ = nullptr;
  const double* weight_ = nullptr;
  Panel scratch_;
};

}  // namespace logitude
