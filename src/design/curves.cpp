#include "design/curves.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "design/quantiles.hpp"
#include "formula/algebra.hpp"

namespace logitude {
namespace {

std::vector<Expression> powers(const Expression& x, std::size_t degree) {
  std::vector<Expression> columns{x};
  while (columns.size() < degree) {
    const Expression exponent = Expression::number(static_cast<double>(columns.size() + 1));
    columns.push_back(Expression::apply(Expression::Op::power, {x, exponent}));
  }
  return columns;
}

/// Stieltjes's procedure: each pass gives the recurrence's next coefficients.
std::vector<Expression> polynomials(const Component& component, const Sample& sample,
                                    const Runner& runner) {
  const Expression& x = component.expression;
  const std::size_t degree = component.basis->columns;
  const Tallies first = runner.reduce(TallyPass{sample, {{x, degree}}});
  if (!first.items[0].too_many_levels) {
    throw DataError{say("{} needs more than {} distinct values, and has {}. Lower the degree.",
                        component.name, degree, first.items[0].levels.size())};
  }
  const double centre = first.items[0].mean;
  Vector means{centre};
  Vector norms{first.weight, first.items[0].squares};
  while (means.size() < degree) {
    const Expression centred = x - Expression::number(centre);
    const Expression last = orthogonal_polynomials(x, means, norms).back();
    const Tally moment = runner.reduce(TallyPass{sample, {{centred * last * last}}}).items[0];
    means.push_back(centre + (moment.mean * moment.weight));
    // With the last norm standing in for its own, the next column's squares give their ratio.
    norms.push_back(norms.back());
    const Expression next = orthogonal_polynomials(x, means, norms).back();
    norms.back() *= runner.reduce(TallyPass{sample, {{next}}}).items[0].squares;
  }
  return orthogonal_polynomials(x, means, norms);
}

std::vector<Expression> splines(const Component& component, const Tally& tally,
                                const Sample& sample, const Runner& runner) {
  Vector knots = component.basis->knots;
  if (knots.empty() && component.basis->columns > 1) {
    const auto pieces = static_cast<double>(component.basis->columns);
    for (std::size_t i = 1; i < component.basis->columns; ++i) {
      knots.push_back(static_cast<double>(i) / pieces);
    }
    knots = quantiles(component.expression, knots, sample, runner);
  }
  std::ranges::sort(knots);
  knots.insert(knots.begin(), tally.low);
  knots.push_back(tally.high);
  if (std::ranges::adjacent_find(knots, std::greater_equal()) != knots.end()) {
    std::vector<std::string> texts;
    for (const double knot : knots) texts.push_back(number_text(knot));
    throw DataError{
        say("The knots of {} must differ and lie inside the data's range, but with its "
            "ends they are {}. Use fewer, or place them with knots = c(…).",
            component.name, listed(texts))};
  }
  return natural_splines(component.expression, knots);
}

}  // namespace

std::vector<Expression> curve_columns(const Component& component, const Census& census,
                                      const Runner& runner) {
  Sample unweighted = census.sample;
  unweighted.weight.reset();
  switch (component.basis->kind) {
    case BasisCall::Kind::raw_polynomial:
      return powers(component.expression, component.basis->columns);
    case BasisCall::Kind::orthogonal_polynomial: return polynomials(component, unweighted, runner);
    case BasisCall::Kind::natural_spline: break;
  }
  return splines(component, census[component.expression], unweighted, runner);
}

}  // namespace logitude
