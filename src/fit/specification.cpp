#include "fit/specification.hpp"

#include <algorithm>

namespace logitude {

std::size_t Specification::first_parameter(std::size_t index) const {
  std::size_t first = 0;
  for (std::size_t a = 0; a < index; ++a) first += indices[a].basis.parameters();
  return first;
}

std::size_t Specification::first_coefficient(std::size_t index) const {
  std::size_t first = 0;
  for (std::size_t a = 0; a < index; ++a) first += indices[a].design.columns;
  return first;
}

std::span<const double> Specification::parameters_of(std::size_t index,
                                                     std::span<const double> all) const {
  return all.subspan(first_parameter(index), indices[index].basis.parameters());
}

std::span<const double> Specification::coefficients_of(std::size_t index,
                                                       std::span<const double> all) const {
  return all.subspan(first_coefficient(index), indices[index].design.columns);
}

WorkingBasis Specification::joint_basis() const {
  WorkingBasis joint{.columns = coefficient_count()};
  for (std::size_t a = 0; a < indices.size(); ++a) {
    const WorkingBasis& own = indices[a].basis;
    const std::size_t first = first_coefficient(a);
    const auto shifted = [&](const WorkingBasis::Combination& combination) {
      Vector weights(joint.columns);
      std::ranges::copy(combination.weights, weights.begin() + first);
      return WorkingBasis::Combination{first + combination.column, std::move(weights)};
    };
    for (const std::size_t column : own.kept) joint.kept.push_back(first + column);
    std::ranges::transform(own.replaced, back_inserter(joint.replaced), shifted);
    std::ranges::transform(own.dropped, back_inserter(joint.dropped), shifted);
    std::ranges::copy(own.column_sizes, back_inserter(joint.column_sizes));
    std::ranges::copy(own.parameter_sizes, back_inserter(joint.parameter_sizes));
  }
  return joint;
}

std::vector<std::size_t> Specification::places() const {
  std::vector<std::size_t> all;
  std::size_t first = 0;
  for (const Index& index : indices) {
    for (const std::size_t place : index.basis.places()) all.push_back(first + place);
    first += index.basis.working_columns();
  }
  return all;
}

std::vector<std::size_t> Specification::working_columns() const {
  std::vector<std::size_t> all;
  for (const Index& index : indices) all.push_back(index.basis.working_columns());
  return all;
}

}  // namespace logitude
