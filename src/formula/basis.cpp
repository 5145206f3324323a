#include "formula/basis.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "base/limits.hpp"
#include "base/message.hpp"
#include "base/missing.hpp"
#include "formula/arguments.hpp"
#include "formula/piecewise.hpp"

namespace logitude {
namespace {

using Vector = std::vector<double>;

std::size_t count_in(const Expression& call, const Expression& argument, std::string_view parameter,
                     std::size_t most) {
  const double count = argument.is_number() ? argument.numbers[0] : 0;
  if (count < 1 || count > static_cast<double>(most) || count != std::floor(count)) {
    throw RequestError{say("In {}, '{}' should be a whole number from 1 to {}.", to_string(call),
                           parameter, most)};
  }
  return static_cast<std::size_t>(count);
}

BasisCall polynomial_call(const Expression& call) {
  const auto given =
      match_arguments(call, std::array<std::string_view, 3>{"x", "degree", "raw"}, 2);
  return {.kind = flag_in(given[2], "raw", false) ? BasisCall::Kind::raw_polynomial
                                                  : BasisCall::Kind::orthogonal_polynomial,
          .argument = *given[0],
          .columns = count_in(call, *given[1], "degree", limits::polynomial_degree)};
}

BasisCall spline_call(const Expression& call) {
  const auto given = match_arguments(call, std::array<std::string_view, 3>{"x", "df", "knots"}, 1);
  if ((given[1] == nullptr) == (given[2] == nullptr)) {
    throw RequestError{
        say("{} needs either df or knots, as in ns(age, 4) or "
            "ns(age, knots = c(30, 50)).",
            to_string(call))};
  }
  BasisCall basis{.kind = BasisCall::Kind::natural_spline, .argument = *given[0]};
  if (given[1] != nullptr) {
    basis.columns = count_in(call, *given[1], "df", limits::spline_columns);
    return basis;
  }
  basis.knots = numbers_in(*given[2], "knots");
  basis.columns = basis.knots.size() + 1;
  std::ranges::sort(basis.knots);
  if (basis.columns > limits::spline_columns ||
      std::ranges::adjacent_find(basis.knots) != basis.knots.end()) {
    throw RequestError{say("{} needs fewer than {} knots, all different.", to_string(call),
                           limits::spline_columns)};
  }
  return basis;
}

/// Adds `scale` (t - `root`) p(t) to `sum`, which has room for the higher degree.
void add_times_linear(Vector& sum, const Vector& p, double root, double scale) {
  for (std::size_t power = 0; power < p.size(); ++power) {
    sum[power] -= scale * root * p[power];
    sum[power + 1] += scale * p[power];
  }
}

/// For each power from 0 to 3, its coefficient in every function of a basis.
using Cubics = std::array<Vector, 4>;

/// The cubic B-splines between `knots[interval]` and the next, about the former, by the recursion
/// of Cox and de Boor. The outer knots count four times.
Cubics b_splines(std::span<const double> knots, std::size_t interval) {
  const auto knot = [&](std::size_t i) {
    return knots[std::clamp<std::size_t>(i, 3, knots.size() + 2) - 3] - knots[interval];
  };
  // Only `degree + 1` splines are not zero here, and the last of them is number `interval + 3`.
  std::vector<Vector> splines{{1}};
  for (std::size_t degree = 1; degree <= 3; ++degree) {
    std::vector<Vector> raised(degree + 1, Vector(degree + 1));
    for (std::size_t j = 0; j < degree; ++j) {
      const std::size_t i = interval + 4 - degree + j;
      const double width = knot(i + degree) - knot(i);
      add_times_linear(raised[j], splines[j], knot(i + degree), -1 / width);
      add_times_linear(raised[j + 1], splines[j], knot(i), 1 / width);
    }
    splines = raised;
  }
  Cubics cubics;
  for (std::size_t power = 0; power < 4; ++power) {
    cubics[power].resize(knots.size() + 2);
    for (std::size_t j = 0; j < 4; ++j) cubics[power][interval + j] = splines[j][power];
    // The first spline is left out, since the model has an intercept.
    cubics[power].erase(cubics[power].begin());
  }
  return cubics;
}

/// The same cubics about an origin that is `distance` further on.
Cubics shifted(Cubics cubics, double distance) {
  for (std::size_t lowest = 0; lowest < 3; ++lowest) {
    for (std::size_t power = 3; power-- > lowest;) {
      for (std::size_t j = 0; j < cubics[0].size(); ++j) {
        cubics[power][j] += distance * cubics[power + 1][j];
      }
    }
  }
  return cubics;
}

/// Reflects the basis so that only its first function has curvature in `pieces[end]`, and drops
/// that function. The signs are those of the Householder step in R's `qr`.
void remove_curvature(std::vector<Cubics>& pieces, std::size_t end) {
  Vector normal = pieces[end][2];
  const auto dot = [&normal](const Vector& other) {
    return std::inner_product(normal.begin(), normal.end(), other.begin(), 0.0);
  };
  const double length = std::sqrt(dot(normal)) * (normal[0] < 0 ? -1 : 1);
  for (double& element : normal) element /= length;
  normal[0] += 1;
  for (Cubics& piece : pieces) {
    for (Vector& coefficients : piece) {
      const double along = dot(coefficients) / normal[0];
      for (std::size_t j = 0; j < normal.size(); ++j) coefficients[j] -= along * normal[j];
      coefficients.erase(coefficients.begin());
    }
  }
}

}  // namespace

std::optional<BasisCall> as_basis_call(const Expression& component) {
  if (component.is_call("poly")) return polynomial_call(component);
  if (component.is_call("ns")) return spline_call(component);
  return {};
}

std::vector<Expression> orthogonal_polynomials(const Expression& x, std::span<const double> means,
                                               std::span<const double> norms) {
  std::vector<Expression> columns;
  Vector before, last{1};
  for (std::size_t d = 0; d < means.size(); ++d) {
    Vector next(d + 2);
    add_times_linear(next, last, means[d] - means[0], 1);
    for (std::size_t power = 0; power < before.size(); ++power) {
      next[power] -= norms[d] / norms[d - 1] * before[power];
    }
    before = std::exchange(last, next);
    for (double& coefficient : next) coefficient /= std::sqrt(norms[d + 1]);
    columns.push_back(Piecewise{{{-infinity, means[0], next}}}.at(x));
  }
  return columns;
}

std::vector<Expression> natural_splines(const Expression& x, std::span<const double> knots) {
  if (knots.size() < 2 || std::ranges::adjacent_find(knots, std::greater_equal{}) != knots.end()) {
    throw DataError{
        say("The knots of the spline of {} must differ and lie inside its range. Ask "
            "for fewer degrees of freedom, or give the knots.",
            to_string(x))};
  }
  // One piece starts at each knot, and one more comes before the first.
  const std::size_t last = knots.size() - 1;
  std::vector<Cubics> pieces{b_splines(knots, 0)};
  for (std::size_t i = 0; i < last; ++i) pieces.push_back(b_splines(knots, i));
  pieces.push_back(shifted(pieces.back(), knots[last] - knots[last - 1]));
  remove_curvature(pieces, 0);
  remove_curvature(pieces, last + 1);

  std::vector<Expression> columns;
  for (std::size_t j = 0; j < last; ++j) {
    Piecewise spline;
    spline.pieces.push_back({-infinity, knots[0], {pieces[0][0][j], pieces[0][1][j], 0, 0}});
    for (std::size_t i = 0; i <= last; ++i) {
      const Cubics& piece = pieces[i + 1];
      spline.pieces.push_back({knots[i], knots[i], {piece[0][j], piece[1][j], 0, 0}});
      if (i == last) break;
      spline.pieces.back().coefficients[2] = piece[2][j];
      spline.pieces.back().coefficients[3] = piece[3][j];
    }
    columns.push_back(spline.at(x));
  }
  return columns;
}

}  // namespace logitude
