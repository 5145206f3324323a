#include "analysis/variance_inflation.hpp"

#include <numeric>

#include "numeric/linear_algebra.hpp"

namespace logitude {
namespace {

/// Each kept design column as a combination of the working columns, where a replacement is that
/// column plus some earlier ones.
Matrix design_in_working_columns(const WorkingBasis& basis) {
  Matrix columns = Matrix::identity(basis.parameters());
  const std::vector<std::size_t> places = basis.places();
  for (std::size_t j = 0; j < places.size(); ++j) {
    if (places[j] < basis.columns) continue;
    const Vector& weights = basis.replaced[places[j] - basis.columns].weights;
    for (std::size_t i = 0; i < j; ++i)
      add(columns.column(j), columns.column(i), -weights[basis.kept[i]]);
  }
  return columns;
}

}  // namespace

Table variance_inflation(const Fit& fit) {
  Table table("collinearity");
  const WorkingBasis& basis = fit.specification.indices[0].basis;
  // The intercept is left free, so that columns are compared about their means.
  const bool has_intercept =
      !basis.kept.empty() && fit.coefficients[basis.kept[0]].name == intercept_name;
  const std::size_t first = has_intercept ? 1 : 0;
  if (basis.parameters() < first + 2) return table;
  std::vector<std::size_t> slopes(basis.parameters() - first);
  std::iota(slopes.begin(), slopes.end(), first);
  const Matrix covariance = fit.inverse_information.select(slopes, slopes);
  const std::optional<Cholesky> factor = Cholesky::of(covariance);
  if (!factor) return table;
  const Matrix information = factor->inverse();
  const Matrix columns = design_in_working_columns(basis).select(slopes, slopes);

  for (std::size_t j = 0; j < slopes.size(); ++j) {
    Vector unit(basis.columns);
    unit[basis.kept[first + j]] = 1;
    const Vector whole = basis.gradient(unit);
    const auto gradient = std::span(whole).subspan(first);
    const double variance = dot(gradient, covariance * gradient);
    const double precision_alone = dot(columns.column(j), information * columns.column(j));
    table.add_row(fit.coefficients[basis.kept[first + j]].name)
        .set("vif", variance * precision_alone);
  }
  return table;
}

}  // namespace logitude
