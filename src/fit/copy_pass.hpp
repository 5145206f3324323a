#pragma once

#include <vector>

#include "design/sample.hpp"
#include "numeric/matrix.hpp"
#include "pass/pass.hpp"

namespace logitude {

/// Some of a sample's rows, where a row of counts has become one of events and one of non-events.
struct CopiedRows {
  Vector outcome;
  Vector frequency;             ///< Empty if no row is repeated.
  std::vector<Vector> columns;  ///< One for each of the pass's expressions.

  template <class Archive>
  void serialize(Archive& archive) {
    archive(outcome, frequency, columns);
  }
};

struct CopyPass {
  using Totals = CopiedRows;

  Sample sample;
  std::vector<Expression> expressions;

  [[nodiscard]] Schedule schedule() const { return {.stage = "Collecting rows"}; }
  [[nodiscard]] std::unique_ptr<Worker<CopiedRows>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sample, expressions);
  }
};

}  // namespace logitude
