#pragma once

#include <vector>

#include "design/sample.hpp"
#include "numeric/matrix.hpp"
#include "pass/pass.hpp"

namespace logitude {

/// Some expressions' values in a few rows.
struct Specimen {
  std::vector<Vector> columns;

  void merge(const Specimen& later);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(columns);
  }
};

/// Takes a few hundred rows from all over a sample, and some where a sparse expression is not 0.
struct SpecimenPass {
  using Totals = Specimen;

  Sample sample;
  std::size_t rows = 0;  ///< Of the sample.
  std::vector<Expression> expressions;

  [[nodiscard]] Schedule schedule() const;
  [[nodiscard]] std::unique_ptr<Worker<Specimen>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sample, rows, expressions);
  }
};

}  // namespace logitude
