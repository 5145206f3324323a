#pragma once

#include <deque>
#include <map>
#include <span>
#include <vector>

#include "design/block_matrix.hpp"
#include "design/row_reader.hpp"
#include "design/within_groups.hpp"

namespace logitude {

/// Turns parts of designs into matrices on a reader's current block. What several matrices have in
/// common, as a design and its scenarios do, is computed once.
class DesignReader {
 public:
  using Handle = std::size_t;

  explicit DesignReader(RowReader& rows) : rows_(rows) {}

  /// `parts` are of `design`, or derived from it. The design must outlive the reader.
  Handle add(const Design& design, std::span<const Part> parts);
  /// Valid until the rows move on.
  const BlockMatrix& matrix(Handle handle);

 private:
  /// Whole numbers for the rows of a block, and which block they are for.
  struct Codes {
    BasicBuffer<std::int32_t> values;
    std::uint64_t serial = 0;
  };
  struct Levels {
    Evaluator::Slot slot;
    LevelCoder coder;
    Codes codes;
  };
  struct Step {
    std::size_t levels;
    bool skips_reference;
    std::int32_t stride;
    auto operator<=>(const Step&) const = default;
  };
  /// The column that each row of a coded part goes to.
  struct Cells {
    std::int32_t first;
    std::vector<Step> steps;
    Codes codes;
  };
  struct Entry {
    std::optional<Evaluator::Slot> slot;  // None for a constant.
    std::optional<std::size_t> cells;
  };
  struct Reading {
    std::vector<Entry> entries;
    BlockMatrix matrix;
    std::optional<WithinGroups> within;
    const BlockMatrix* result = nullptr;
    std::uint64_t serial = 0;
  };

  std::size_t add_cells(const Design& design, const Part& part);
  const std::int32_t* read(Levels& levels);
  const std::int32_t* read(Cells& cells);
  const double* ones();

  RowReader& rows_;
  std::vector<Levels> levels_;
  std::vector<Cells> cells_;
  std::map<std::pair<Evaluator::Slot, const Factor*>, std::size_t> known_levels_;
  std::map<std::pair<std::int32_t, std::vector<Step>>, std::size_t> known_cells_;
  std::deque<Reading> readings_;
  Buffer ones_;
  std::size_t ones_filled_ = 0;
};

}  // namespace logitude
