#include "fit/likelihood_reader.hpp"

namespace logitude {

LikelihoodReader::LikelihoodReader(const Specification& specification,
                                   std::span<const double> parameters, RowReader& rows,
                                   DesignReader& designs)
    : rows_(rows),
      designs_(designs),
      likelihood_(specification.family.likelihood()),
      sampling_offset_(specification.reweighting.sampling_offset()),
      matrices_(specification.indices.size()) {
  for (std::size_t a = 0; a < specification.indices.size(); ++a) {
    const auto& [design, basis] = specification.indices[a];
    bound_.push_back(
        {designs.add(design, design.parts), WorkingReader(basis),
         ByColumn::coefficients(basis.spread(specification.parameters_of(a, parameters)))});
  }
}

double LikelihoodReader::read(Matrix* coupling, const double* is_own) {
  const std::size_t rows = rows_.size();
  const std::size_t count = bound_.size();
  indices_.with_room(count, rows);
  for (std::size_t a = 0; a < count; ++a) {
    matrices_[a] = &bound_[a].working.extend(designs_.matrix(bound_[a].design));
    multiply(*matrices_[a], bound_[a].parameters, indices_[a]);
  }
  if (sampling_offset_ != 0) kernel::shift(indices_[0], sampling_offset_, rows, indices_[0]);
  Observed observed{.rows = rows,
                    .outcome = rows_.outcome(),
                    .weight = rows_.weight(),
                    .indices = indices_.arrays(),
                    .group_ends = rows_.group_ends(),
                    .frequency = rows_.frequency(),
                    .matrices = matrices_};
  if (is_own != nullptr) leave_out_others(is_own, observed);
  return likelihood_->evaluate(
      observed, {scores_.with_room(count, rows), curvatures_.with_room(index_pair(count, 0), rows),
                 coupling});
}

void LikelihoodReader::leave_out_others(const double* is_own, Observed& observed) {
  const MutableArrays own = own_weights_.with_room(2, observed.rows);
  for (std::size_t i = 0; i < observed.rows; ++i) {
    const bool counts = is_own[i] > 0;
    own[0][i] = counts ? observed.copies(i) : 0;
    own[1][i] = counts && observed.weight != nullptr ? observed.weight[i] : own[0][i];
    // The index of another model's row may be undefined, which no weight of 0 would undo.
    if (!counts) indices_[0][i] = 0;
  }
  observed.frequency = own[0];
  observed.weight = own[1];
}

void LikelihoodReader::leverages(QuadraticForm& inverse_information, double* out) const {
  inverse_information.evaluate(*matrices_[0], out);
  kernel::multiply(out, curvatures_[0], rows_.size(), out);
  if (const double* frequency = rows_.frequency()) {
    for (std::size_t i = 0; i < rows_.size(); ++i) out[i] /= frequency[i];
  }
}

}  // namespace logitude
