#include "numeric/quadrature.hpp"

#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

namespace logitude {
namespace {

template <class Function>
double apply(const QuadratureRule& rule, const Function& of) {
  double total = 0;
  for (std::size_t k = 0; k < rule.nodes.size(); ++k) total += rule.weights[k] * of(rule.nodes[k]);
  return total;
}

double density(double z) { return std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi); }

TEST(GaussHermite, GivesTheMomentsOfTheNormal) {
  for (std::size_t points = 10; points <= most_hermite_points; points *= 2) {
    const QuadratureRule rule = gauss_hermite(points);
    double moment = 1;
    for (int power = 0; power < 20; moment *= power + 1, power += 2) {
      EXPECT_NEAR(apply(rule, [&](double z) { return std::pow(z, power) * density(z); }) / moment,
                  1, 1e-12)
          << points << " points, power " << power;
    }
  }
}

TEST(GaussHermite, ItsOutermostNodesAreRightToo) {
  // The mean square of the roots of the Hermite polynomial of degree n is n - 1.
  const QuadratureRule rule = gauss_hermite(most_hermite_points);
  EXPECT_NEAR(dot(rule.nodes, rule.nodes) / most_hermite_points, most_hermite_points - 1, 1e-9);
}

TEST(NormalMeanRule, AveragesANormalCurveHoweverSteep) {
  const auto curve = [](double x) { return std::erfc(-x / std::numbers::sqrt2) / 2; };
  for (const double sd : {0.0, 0.5, 4.0, 30.0}) {
    for (const double index : {-3.0, 0.4, 7.0}) {
      EXPECT_NEAR(apply(normal_mean_rule(sd), [&](double z) { return curve(index + (sd * z)); }),
                  curve(index / std::hypot(1, sd)), 1e-13);
    }
  }
}

}  // namespace
}  // namespace logitude
