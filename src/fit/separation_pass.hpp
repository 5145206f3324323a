#pragma once

#include <map>
#include <utility>

#include "base/missing.hpp"
#include "fit/specification.hpp"
#include "numeric/linear_program.hpp"
#include "pass/pass.hpp"

namespace logitude {

/// For each parameter, the binary exponents of its column's entries that are not 0.
struct Exponents {
  Vector sums;
  Vector counts;

  void merge(const Exponents& later) {
    add(sums, later.sums);
    add(counts, later.counts);
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sums, counts);
  }
};

/// Finds how large each working column typically is, which an outlier hardly changes.
struct ExponentPass {
  using Totals = Exponents;

  Sample sample;
  Index index;

  [[nodiscard]] Schedule schedule() const { return {.stage = "Checking for separation"}; }
  [[nodiscard]] std::unique_ptr<Worker<Exponents>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sample, index);
  }
};

/// On which side of a plane through 0 the *signed rows* lie. Those are the rows of the working
/// matrix in scaled columns, negated for non-events, and divided by their largest entries.
struct Sides {
  /// A row's signed distance from the plane, and a number that tells it from other rows.
  using Rank = std::pair<double, double>;

  Vector total;                 ///< Of all signed rows.
  std::size_t separated = 0;    ///< Rows on their outcome's side.
  double narrowest = infinity;  ///< The least |x'b| among those.
  /// The distinct rows that lie farthest on the wrong side.
  std::map<Rank, SparseRow> violators;

  [[nodiscard]] std::size_t most_violators() const { return 50 + total.size(); }
  void merge(Sides later);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(total, separated, narrowest, violators);
  }
};

/// A row this near to the plane, relative to the terms that cancel in x'b, lies on it.
inline constexpr double tie_tolerance = 1e-9;

struct SidePass {
  using Totals = Sides;

  Sample sample;
  Index index;
  Vector scales;     ///< What each parameter's column is divided by.
  Vector direction;  ///< b, the plane's normal, in the scaled columns.

  [[nodiscard]] Schedule schedule() const {
    return {.stage = "Checking for separation", .totals_size = 4'000 * scales.size()};
  }
  [[nodiscard]] std::unique_ptr<Worker<Sides>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sample, index, scales, direction);
  }
};

}  // namespace logitude
