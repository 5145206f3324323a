#pragma once

#include "family/likelihood.hpp"
#include "family/link.hpp"
#include "family/response.hpp"

// A yes/no outcome whose probability is a link's curve at one index.
namespace logitude {

class BinaryLikelihood final : public Likelihood {
 public:
  explicit BinaryLikelihood(const Link& link) : kernels_(link.kernels) {}
  double evaluate(const Observed& observed, const RowDerivatives& out) override;

 private:
  LinkKernels kernels_;
  Buffer values_;
};

class BinaryResponse final : public Response {
 public:
  explicit BinaryResponse(const Link& link) : kernels_(link.kernels) {}
  void evaluate(const ResponseQuery& query, const ResponseArrays& out) override;

 private:
  LinkKernels kernels_;
};

}  // namespace logitude
