#pragma once

#include <span>
#include <vector>

#include "design/design.hpp"
#include "design/sample.hpp"
#include "design/working_basis.hpp"
#include "family/family.hpp"
#include "fit/reweighting.hpp"

namespace logitude {

/// One linear predictor of a model.
struct Index {
  Design design;
  WorkingBasis basis;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(design, basis);
  }
};

/// A model without its estimates: all that a pass needs to know of it.
///
/// *Coefficients* belong to the designs' columns, and are what users see. *Parameters* belong to
/// the working bases, and are what is fitted. Both run through the indices in order.
struct Specification {
  Sample sample;
  Family family;
  std::vector<Index> indices;
  Reweighting reweighting;

  /// The sample, weighted as every average over it should be.
  [[nodiscard]] Sample averaged() const { return reweighting.of(sample); }

  [[nodiscard]] std::size_t first_parameter(std::size_t index) const;
  [[nodiscard]] std::size_t first_coefficient(std::size_t index) const;
  [[nodiscard]] std::size_t parameter_count() const { return first_parameter(indices.size()); }
  [[nodiscard]] std::size_t coefficient_count() const { return first_coefficient(indices.size()); }

  [[nodiscard]] std::span<const double> parameters_of(std::size_t index,
                                                      std::span<const double> all) const;
  [[nodiscard]] std::span<const double> coefficients_of(std::size_t index,
                                                        std::span<const double> all) const;

  /// The bases of the indices as one, over all the coefficients and parameters.
  [[nodiscard]] WorkingBasis joint_basis() const;
  /// Each parameter's place, among the columns of the indices' working matrices, side by side.
  [[nodiscard]] std::vector<std::size_t> places() const;
  [[nodiscard]] std::vector<std::size_t> working_columns() const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sample, family, indices, reweighting);
  }
};

}  // namespace logitude
