#include <algorithm>
#include <cmath>
#include <numbers>

#include <gtest/gtest.h>

#include "family/links.hpp"

namespace logitude {
namespace {

struct At {
  double probability, complement, first, second, third, value, score, curvature;

  At(const Link& link, double index, double outcome = 1) {
    link.kernels.curve(&index, 1, {&probability, &complement, &first, &second, &third});
    link.kernels.likelihood(&index, &outcome, 1, {&value, &score, &curvature});
  }
};

const Link& link(std::string_view name) { return *std::ranges::find(links(), name, &Link::name); }

TEST(Links, DerivativesMatchDifferences) {
  constexpr double step = 1e-5;
  for (const Link& each : links()) {
    for (const double index : {-6.0, -1.3, 0.0, 0.4, 2.5}) {
      for (const double outcome : {0, 1}) {
        const At at(each, index, outcome), up(each, index + step, outcome),
            down(each, index - step, outcome);
        const auto slope = [&](double At::* part) { return (up.*part - down.*part) / (2 * step); };
        EXPECT_NEAR(at.first, slope(&At::probability), 1e-8) << each.name;
        EXPECT_NEAR(at.second, slope(&At::first), 1e-8) << each.name;
        EXPECT_NEAR(at.third, slope(&At::second), 1e-8) << each.name;
        EXPECT_NEAR(at.score, slope(&At::value), 1e-8) << each.name;
        EXPECT_NEAR(at.curvature, -slope(&At::score), 1e-8) << each.name;
      }
    }
    EXPECT_NEAR(At(each, each.index_of(0.2)).probability, 0.2, 1e-15) << each.name;
    EXPECT_TRUE(std::isnan(At(each, std::nan("")).probability)) << each.name;
    EXPECT_TRUE(std::isnan(At(each, std::nan("")).value)) << each.name;
  }
}

TEST(Links, BothTailsKeepTheirDigits) {
  for (int tenths = 0; tenths < 370; tenths += 7) {
    const long double z = tenths / 10.0;
    const auto normal = static_cast<double>(std::erfc(z / std::numbers::sqrt2_v<long double>) / 2);
    const auto logistic = static_cast<double>(1 / (1 + std::exp(z)));
    EXPECT_NEAR(At(link("probit"), z).complement / normal, 1, 1e-15 * (1 + (z * z)));
    EXPECT_NEAR(At(link("probit"), -z).value, std::log(normal), 1e-15 * (1 + (z * z)));
    EXPECT_NEAR(At(link("logit"), z).complement / logistic, 1, 1e-15);
    EXPECT_NEAR(At(link("logit"), z).value / std::log1p(-logistic), 1, 1e-15);
  }
}

TEST(Logit, FollowsTheExponentialUntilItUnderflows) {
  for (int step = 0; step < 7500; ++step) {
    const double index = -40 - (step * 0.0973);
    EXPECT_DOUBLE_EQ(At(link("logit"), index).probability, std::exp(index)) << index;
  }
  EXPECT_EQ(At(link("logit"), -1e300).probability, 0);
}

TEST(Cloglog, KeepsItsDigitsInBothTails) {
  for (const double index : {-600.0, -40.0, -1e-3, 2.0, 6.0}) {
    const long double hazard = std::exp(static_cast<long double>(index));
    const long double log_event =
        index < 0 ? std::log(-std::expm1(-hazard)) : std::log1p(-std::exp(-hazard));
    const At at(link("cloglog"), index);
    EXPECT_NEAR(at.probability / -std::expm1(-hazard), 1, 1e-15);
    EXPECT_NEAR(at.complement / std::exp(-hazard), 1, 1e-13);
    EXPECT_NEAR(at.value / log_event, 1, 1e-13);
  }
  EXPECT_EQ(At(link("cloglog"), -1e6).value, -1e6);
  EXPECT_EQ(At(link("cloglog"), 1e6).third, 0);
  EXPECT_EQ(At(link("cloglog"), 1e6).curvature, 0);
}

TEST(Probit, FollowsTheAsymptoticSeriesWhereTheProbabilityUnderflows) {
  const double z = 1000;
  const At at(link("probit"), -z);
  EXPECT_NEAR(at.score, z + (1 / z) - (2 / (z * z * z)), 1e-11);
  EXPECT_NEAR(at.value,
              (-z * z / 2) - std::log(z * std::sqrt(2 * std::numbers::pi)) - (1 / (z * z)), 1e-9);
}

}  // namespace
}  // namespace logitude
