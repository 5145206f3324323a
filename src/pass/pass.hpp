#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "data/schema.hpp"
#include "formula/expression.hpp"

namespace logitude {

/// The rows that the kernels take at once: a few hundred columns of them stay in the L2 cache.
inline constexpr std::size_t block_rows = 512;

/// Bounds what a thread has in memory of spilled columns, or of clusters' totals.
inline constexpr std::size_t longest_stretch = 256 * block_rows;

/// Consecutive rows that one worker sweeps in one go.
struct Stretch {
  std::span<const Column> columns;
  std::size_t first = 0;  ///< A multiple of `block_rows`, or the start of a group.
  std::size_t end = 0;
  std::size_t thinning = 1;     ///< Only every so-manyth block is read.
  std::size_t rows_before = 0;  ///< In the data, ahead of `columns`.

  // For a pass over whole groups, `first` and `end` are positions in a GroupOrder.
  std::span<const std::size_t> order;       ///< All of its `rows`.
  std::span<const std::size_t> group_ends;  ///< Those of its `ends` that belong to this stretch.
};

/// What a runner needs to know of a pass, to share it out.
struct Schedule {
  std::string_view stage;        ///< For the progress bar.
  std::size_t thinning = 1;      ///< More than 1 for a subsample.
  std::size_t totals_size = 0;   ///< In numbers. Large totals call for fewer, longer stretches.
  bool in_small_pieces = false;  ///< The result grows with the rows, and is handed on as it comes.
  /// Rows with the same value of this must come together, and in one stretch.
  std::optional<Expression> group;
};

/// One thread's means of doing a pass: the request bound to a schema, with scratch memory.
template <class Totals>
class Worker {
 public:
  Worker() = default;
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  virtual ~Worker() = default;

  /// The result depends on the stretch alone, not on those that the worker did before. All of one
  /// worker's stretches are of the same columns.
  virtual Totals sweep(const Stretch& stretch) = 0;
};

/// One sweep over the rows, and the only way in which anything reads them.
///
/// A pass is plain data with a `serialize` member, never a closure, and so are its `Totals`. It can
/// therefore run wherever the rows are. To be reduced, its totals need `merge(Totals&& later)`.
/// Totals that grow with the number of clusters also say how many `bytes()` they take.
template <class P>
concept Pass = requires(const P& pass, const Schema& schema) {
  { pass.schedule() } -> std::same_as<Schedule>;
  { pass.worker(schema) } -> std::same_as<std::unique_ptr<Worker<typename P::Totals>>>;
};

}  // namespace logitude
