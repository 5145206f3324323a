#pragma once

#include "fit/specification.hpp"
#include "pass/pass.hpp"

namespace logitude {

/// X' W X in a working basis, where W holds the sample's own weights.
struct Gram {
  Matrix products;
  double weight = 0;
  std::size_t rows = 0;

  void merge(const Gram& later) {
    products += later.products;
    weight += later.weight;
    rows += later.rows;
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(products, weight, rows);
  }
};

struct GramPass {
  using Totals = Gram;

  Sample sample;
  Index index;
  std::size_t thinning = 1;

  [[nodiscard]] Schedule schedule() const {
    return {.stage = "Fitting",
            .thinning = thinning,
            .totals_size = index.design.columns * index.design.columns,
            .group = sample.group};
  }
  [[nodiscard]] std::unique_ptr<Worker<Gram>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sample, index, thinning);
  }
};

}  // namespace logitude
