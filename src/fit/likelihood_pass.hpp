#pragma once

#include "fit/newton.hpp"
#include "fit/specification.hpp"
#include "pass/pass.hpp"

namespace logitude {

/// The log-likelihood, score and information, from one visit to each block.
struct LikelihoodPass {
  using Totals = Derivatives;

  Specification specification;
  Vector parameters;
  bool with_information = true;
  std::size_t thinning = 1;

  [[nodiscard]] Schedule schedule() const;
  [[nodiscard]] std::unique_ptr<Worker<Derivatives>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(specification, parameters, with_information, thinning);
  }
};

}  // namespace logitude
