#pragma once

#include <cstddef>
#include <limits>
#include <map>
#include <vector>

#include "base/missing.hpp"
#include "design/sample.hpp"
#include "logitude/estimand.hpp"
#include "pass/pass.hpp"

namespace logitude {

/// What an expression's values are like over a sample. All but `missing_rows` leave out the rows
/// where it is missing, and moments are weighted.
struct Tally {
  std::size_t missing_rows = 0;
  double first = missing;
  double low = infinity;
  double high = -infinity;
  bool whole = true;
  double weight = 0;
  double mean = 0;
  double squares = 0;  ///< About the mean.

  /// Each distinct value with its weight. Empty if there are more than `most_levels`.
  std::map<Value, double> levels;
  std::size_t most_levels = 0;
  bool too_many_levels = false;

  void merge(const Tally& later);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(missing_rows, first, low, high, whole, weight, mean, squares, levels, most_levels,
            too_many_levels);
  }
};

struct Tallies {
  std::size_t rows = 0;
  std::size_t first_row = std::numeric_limits<std::size_t>::max();
  double observations = 0;  ///< Rows, each as often as it is repeated.
  double weight = 0;
  std::vector<Tally> items;

  void merge(const Tallies& later);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(rows, first_row, observations, weight, items);
  }
};

/// Counts a sample's rows and tallies expressions on them.
struct TallyPass {
  using Totals = Tallies;
  struct Item {
    Expression expression;
    std::size_t most_levels = 0;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(expression, most_levels);
    }
  };

  Sample sample;
  std::vector<Item> items;

  [[nodiscard]] Schedule schedule() const { return {.stage = "Checking"}; }
  [[nodiscard]] std::unique_ptr<Worker<Tallies>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sample, items);
  }
};

}  // namespace logitude
