#include "formula/basis.hpp"

#include <array>

#include "formula/algebra.hpp"
#include "formula/matchers.hpp"
#include "formula/rows.hpp"
#include "logitude/error.hpp"

namespace logitude {
namespace {

using testing::are;
using ::testing::ElementsAre;
using testing::parsed;
using testing::Rows;

TEST(Basis, CallsAreReadByPositionOrByName) {
  EXPECT_EQ(as_basis_call(parsed("poly(x, 3)"))->kind, BasisCall::Kind::orthogonal_polynomial);
  const BasisCall raw = *as_basis_call(parsed("poly(log(x), raw = T, degree = 3)"));
  EXPECT_EQ(raw.kind, BasisCall::Kind::raw_polynomial);
  EXPECT_EQ(raw.argument, parsed("log(x)"));
  EXPECT_EQ(raw.columns, 3);
  EXPECT_EQ(as_basis_call(parsed("ns(x, df = 4)"))->columns, 4);
  const BasisCall knotted = *as_basis_call(parsed("ns(x, knots = c(50, 30))"));
  EXPECT_EQ(knotted.columns, 3);
  EXPECT_THAT(knotted.knots, ElementsAre(30, 50));
  EXPECT_FALSE(as_basis_call(parsed("log(x)")));
}

TEST(Basis, MalformedCallsAreRefused) {
  for (const char* text : {"poly(x)", "poly(x, 0)", "poly(x, 2.5)", "poly(x, z)", "poly(x, 1e9)",
                           "ns(x)", "ns(x, 3, knots = 1)", "ns(x, knots = c(1, 1))", "ns(x, NA)"}) {
    EXPECT_THROW(as_basis_call(parsed(text)), RequestError) << text;
  }
}

// R: predict(poly(c(1990, 1991, 1993, 1996, 2000, 2005, 2011, 2018), 3), c(1985, 2002))
TEST(Basis, OrthogonalPolynomialsOfRawYearsAreThoseOfR) {
  const auto columns = orthogonal_polynomials(
      parsed("x"), std::array{2000.5, 2006.2142857142858, 2004.7857142857142},
      std::array{8.0, 714.0, 43189.714285714268, 2180250.0});
  Rows rows({Column::numbers("x", {1985, 2002, missing})});
  ASSERT_EQ(columns.size(), 3);
  EXPECT_THAT(rows.values(columns[0]), are({-0.580072921137968, 0.056136089142384, missing}));
  EXPECT_THAT(rows.values(columns[1]), are({1.152775816518139, -0.459873000149453, missing}));
  EXPECT_THAT(rows.values(columns[2]), are({-2.575230309217187, 0.118856783502328, missing}));
}

// R: ns(x, knots = c(1995, 2003, 2010), Boundary.knots = c(1990, 2018))
TEST(Basis, NaturalSplinesAreThoseOfRInsideAndBeyondTheKnots) {
  const auto columns = natural_splines(parsed("x"), std::array{1990., 1995., 2003., 2010., 2018.});
  Rows rows({Column::numbers("x", {1980, 1990, 1994, 2001, 2015, 2030})});
  ASSERT_EQ(columns.size(), 4);
  EXPECT_THAT(rows.values(columns[0]),
              are({0, 0, 0.04923076923076923, 0.58558528428093659, 0.00978260869565218, 0}));
  EXPECT_THAT(rows.values(columns[1]),
              are({0.4491815158260321, 0, -0.1516621077024921, -0.0173069392772703,
                   0.2519240990751568, -1.8190709046454774}));
  EXPECT_THAT(rows.values(columns[2]),
              are({-1.291396857999842, 0, 0.436028559644665, 0.274757450422152, 0.344468215158924,
                   0.729828850855748}));
  EXPECT_THAT(rows.values(columns[3]),
              are({0.842215342173810, 0, -0.284366451942173, -0.179189641579665, 0.393825077070267,
                   2.089242053789730}));
}

// R: ns(x, df = 1, Boundary.knots = c(0, 10)), and the same with knots = 4.
TEST(Basis, TheSmallestSplinesAreThoseOfR) {
  Rows rows({Column::numbers("x", {-1, 3, 12})});
  EXPECT_THAT(rows.values(natural_splines(parsed("x"), std::array{0., 10.})[0]),
              are({-0.0801783725737273, 0.2405351177211820, 0.9621404708847279}));
  const auto columns = natural_splines(parsed("x"), std::array{0., 4., 10.});
  EXPECT_THAT(rows.values(columns[0]),
              are({-0.167086198101362, 0.444185661460207, 0.144879528971426}));
  EXPECT_THAT(rows.values(columns[1]),
              are({0.104428873813351, -0.235428538412629, 1.284450294392859}));
}

TEST(Basis, MissingValuesPassThroughEveryDerivativeOfASpline) {
  Rows rows({Column::numbers("x", {missing})});
  Expression column = natural_splines(parsed("x"), std::array{0., 4., 10.})[0];
  for (int order = 0; order <= 4; ++order) {
    EXPECT_THAT(rows.values(column), are({missing})) << order;
    column = derivative(column, parsed("x"));
  }
}

TEST(Basis, TiedKnotsAreRefused) {
  EXPECT_THROW(natural_splines(parsed("x"), std::array{0., 0., 10.}), DataError);
}

}  // namespace
}  // namespace logitude
