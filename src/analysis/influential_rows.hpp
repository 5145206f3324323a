#pragma once

#include "fit/fit.hpp"

namespace logitude {

/// The observations whose removal would move the estimates most, the furthest first.
struct InfluentialRows {
  static constexpr std::size_t most = 5;

  struct Entry {
    double distance = 0;  ///< Cook's, before it is scaled.
    std::size_t row = 0;
    double outcome = 0;
    double index = 0;
    double leverage = 0;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(distance, row, outcome, index, leverage);
    }
  };

  std::vector<Entry> entries;

  /// Of equals, the earlier stays.
  void consider(const Entry& entry);
  void merge(const InfluentialRows& later) {
    for (const Entry& entry : later.entries) consider(entry);
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(entries);
  }
};

struct CookPass {
  using Totals = InfluentialRows;

  Specification specification;
  Vector parameters;
  Matrix inverse_information;

  [[nodiscard]] Schedule schedule() const { return {.stage = "Finding influential rows"}; }
  [[nodiscard]] std::unique_ptr<Worker<InfluentialRows>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(specification, parameters, inverse_information);
  }
};

/// The table "influential_rows", for a model of one index. A repeated row counts as one copy.
Table influential_rows(const Fit& fit, const Runner& runner);

}  // namespace logitude
