#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "data/level_index.hpp"
#include "io/pages.hpp"
#include "logitude/column.hpp"

namespace logitude {

/// A run of one column's cells, converted apart from the rest: numbers, or codes of its own levels.
struct CellRun {
  Chunk chunk;
  bool is_text = false;
  std::vector<std::string> levels;
};

/// Gathers one run after another, reusing its memory. A run has only numbers or only text.
class CellCollector {
 public:
  void add_number(double value) { numbers_.push_back(value); }
  void add_text(std::string_view text) {
    codes_.push_back(text.empty() ? -1 : levels_.code_of(text));
  }

  /// The cells added since the last run.
  CellRun take(Arena& arena, const Resources& resources);
  void clear();

 private:
  std::vector<double> numbers_;
  std::vector<std::int32_t> codes_;
  LevelIndex levels_;
};

/// Makes a column of runs that may come in any order, and again. In the end, those that have cells
/// are all of one kind.
class RunJoiner {
 public:
  RunJoiner(std::string name, const Resources& resources)
      : column_{{.name = std::move(name)}, {}}, resources_(resources) {}

  void place(std::size_t position, CellRun run);
  Column finish() &&;

 private:
  Column column_;
  LevelIndex levels_;
  const Resources& resources_;
};

/// One column from its runs, which it consumes.
Column column_from(std::string name, std::span<CellRun> runs, const Resources& resources);

}  // namespace logitude
