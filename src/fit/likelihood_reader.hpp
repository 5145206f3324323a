#pragma once

#include <memory>
#include <span>
#include <vector>

#include "design/design_reader.hpp"
#include "fit/specification.hpp"
#include "fit/stacked_product.hpp"

namespace logitude {

/// A model's likelihood at given parameters, on one block after another.
class LikelihoodReader {
 public:
  /// `rows` must read counts apart.
  LikelihoodReader(const Specification& specification, std::span<const double> parameters,
                   RowReader& rows, DesignReader& designs);

  /// Evaluates the current block, and returns its log-likelihood. `coupling` is as in
  /// RowDerivatives. If the block has rows that are not the model's own, `is_own` is above 0 in the
  /// others, and only those count.
  double read(Matrix* coupling = nullptr, const double* is_own = nullptr);

  /// The working matrices.
  [[nodiscard]] BlockMatrices matrices() const { return matrices_; }
  [[nodiscard]] Arrays indices() const { return indices_.arrays(); }
  // Weighted, as in RowDerivatives.
  [[nodiscard]] MutableArrays scores() const { return scores_.arrays(); }
  [[nodiscard]] Arrays curvatures() const { return curvatures_.arrays(); }

  /// The leverage of one copy of each row, in a model of one index, given the inverse information.
  void leverages(QuadraticForm& inverse_information, double* out) const;

 private:
  struct BoundIndex {
    DesignReader::Handle design;
    WorkingReader working;
    ByColumn parameters;
  };

  void leave_out_others(const double* is_own, Observed& observed);

  RowReader& rows_;
  DesignReader& designs_;
  std::unique_ptr<Likelihood> likelihood_;
  double sampling_offset_;
  std::vector<BoundIndex> bound_;
  std::vector<const BlockMatrix*> matrices_;
  Panel indices_;
  Panel scores_;
  Panel curvatures_;
  Panel own_weights_;
};

}  // namespace logitude
