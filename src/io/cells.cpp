#include "io/cells.hpp"

#include <algorithm>

#include "data/spill.hpp"

namespace logitude {
namespace {

template <class T>
Chunk copied(const std::vector<T>& values, Chunk::Storage storage, Arena& arena) {
  const std::shared_ptr<void> memory = arena.allocate(values.size() * sizeof(T));
  std::ranges::copy(values, static_cast<T*>(memory.get()));
  return {.values = memory.get(), .size = values.size(), .storage = storage, .owner = memory};
}

/// Changes a run's own codes into the column's, in place: nobody else has seen them yet.
void renumber(CellRun& run, LevelIndex& levels) {
  std::vector<std::int32_t> shared_code{-1};
  for (const std::string& level : run.levels) shared_code.push_back(levels.code_of(level));
  run.levels = {};
  auto* codes = static_cast<std::int32_t*>(const_cast<void*>(run.chunk.values));
  for (std::int32_t& code : std::span(codes, run.chunk.size)) code = shared_code[code + 1];
}

}  // namespace

CellRun CellCollector::take(Arena& arena, const Resources& resources) {
  // Codes stay in memory until they have been renumbered.
  CellRun run{codes_.empty() ? kept(copied(numbers_, Chunk::Storage::f64, arena), resources)
                             : copied(codes_, Chunk::Storage::i32, arena),
              !codes_.empty(), levels_.release()};
  clear();
  return run;
}

void CellCollector::clear() {
  numbers_.clear();
  codes_.clear();
  levels_ = {};
}

void RunJoiner::place(std::size_t position, CellRun run) {
  if (run.is_text) {
    column_.field.kind = Field::Kind::text;
    renumber(run, levels_);
    levels_.require_room(column_.field.name, resources_);
    run.chunk = kept(std::move(run.chunk), resources_);
  }
  column_.chunks.resize(std::max(column_.chunks.size(), position + 1));
  column_.chunks[position] = std::move(run.chunk);
}

Column RunJoiner::finish() && {
  std::erase_if(column_.chunks, [](const Chunk& chunk) { return chunk.size == 0; });
  column_.field.levels = levels_.release();
  return std::move(column_);
}

Column column_from(std::string name, std::span<CellRun> runs, const Resources& resources) {
  RunJoiner joiner(std::move(name), resources);
  for (std::size_t i = 0; i < runs.size(); ++i) joiner.place(i, std::move(runs[i]));
  return std::move(joiner).finish();
}

}  // namespace logitude
