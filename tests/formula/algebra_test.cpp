#include "formula/algebra.hpp"

#include <array>
#include <cmath>

#include "base/limits.hpp"
#include "base/message.hpp"
#include "formula/basis.hpp"
#include "formula/functions.hpp"
#include "formula/matchers.hpp"
#include "formula/rows.hpp"
#include "logitude/error.hpp"
#include "support/draws.hpp"

namespace logitude {
namespace {

using testing::are;
using testing::parsed;
using testing::Rows;

/// Checks the first three derivatives, each against central differences of the one before.
void expect_derivatives_match_differences(Expression expression) {
  constexpr double step = 1e-6;
  testing::Draws draws(7);
  Rows rows({Column::numbers("x", draws.uniform(25, 0.5, 3)),
             Column::numbers("z", draws.uniform(25, 0.5, 3))});
  const Expression x = parsed("x");
  const std::string name = to_string(expression);
  for (int order = 1; order <= 3; ++order) {
    const auto above = rows.values(substitute(expression, x, x + Expression::number(step)));
    const auto below = rows.values(substitute(expression, x, x - Expression::number(step)));
    expression = derivative(expression, x);
    const std::vector<double> exact = rows.values(expression);
    for (std::size_t i = 0; i < exact.size(); ++i) {
      const double rounding = 1e-8 * std::abs(above[i]);
      ASSERT_NEAR(exact[i], (above[i] - below[i]) / (2 * step),
                  rounding + (1e-5 * (1 + std::abs(exact[i]))))
          << name << ", order " << order;
    }
  }
}

TEST(Derivative, OfEveryFunctionMatchesDifferences) {
  for (const std::string& name : function_names()) {
    if (name == "cut") continue;
    std::vector<Expression> arguments{parsed("x * x + z"), parsed("3 * x"), parsed("z / x")};
    if (name == "ifelse") arguments[0] = parsed("x > z");
    if (name == "round") arguments[1] = parsed("1");
    arguments.resize(find_function(name)->parameters.size());
    expect_derivatives_match_differences(Expression::call(name, arguments));
  }
}

std::string random_positive(testing::Draws& draws, int depth) {
  const std::array<const char*, 4> leaves{"x", "x", "z", "1.5"};
  if (depth == 0) return leaves[static_cast<int>(draws.uniform() * leaves.size())];
  const std::string a = random_positive(draws, depth - 1), b = random_positive(draws, depth - 1);
  const std::array forms{say("({} + {})", a, b),
                         say("({} * {})", a, b),
                         say("({} / {})", a, b),
                         say("({}^(1 / (1 + {})))", a, b),
                         say("({}^2)", a),
                         say("({}^-0.5)", a),
                         say("log1p({})", a),
                         say("exp(-sqrt({}))", a),
                         say("pmax({}, 1.2)", a),
                         say("(1 + ({} - {})^2)", a, b),
                         say("(1 + (x > 2) * {})", a)};
  return forms[static_cast<int>(draws.uniform() * forms.size())];
}

TEST(Derivative, OfRandomCompositionsMatchesDifferences) {
  testing::Draws draws(3);
  for (int i = 0; i < 100; ++i) {
    expect_derivatives_match_differences(simplified(parsed(random_positive(draws, 3))));
  }
}

TEST(Derivative, OfPolynomialsAndSplinesMatchesDifferences) {
  const Expression argument = parsed("log(x) + z");
  for (const Expression& column : natural_splines(argument, std::array{1.0, 1.7, 2.2, 3.0})) {
    expect_derivatives_match_differences(column);
  }
  for (const Expression& column :
       orthogonal_polynomials(argument, std::array{2.0, 2.2}, std::array{9.0, 4.0, 3.0})) {
    expect_derivatives_match_differences(column);
  }
}

TEST(Derivative, AtAKinkIsTheMeanOfBothSides) {
  Rows rows({Column::numbers("x", {-1, 0, 4})});
  const auto slope = [&](const char* text) {
    return rows.values(derivative(parsed(text), parsed("x")));
  };
  EXPECT_THAT(slope("pmax(x, 0)"), are({0, 0.5, 1}));
  EXPECT_THAT(slope("abs(x)"), are({-1, 0, 1}));
  EXPECT_THAT(slope("sqrt(pmax(x - 3, 0))"), are({0, 0, 0.5}));
  EXPECT_THAT(slope("x^2"), are({-2, 0, 8}));
}

TEST(Derivative, LeavesNoTraceOfZeroOrOne) {
  EXPECT_EQ(derivative(parsed("x^2 + z"), parsed("x")), parsed("2 * x"));
  EXPECT_EQ(derivative(parsed("log(z) * (x > 1)"), parsed("x")), parsed("0"));
  EXPECT_EQ(derivative(parsed("z * log(x)"), parsed("log(x)")), parsed("z"));
}

TEST(Derivative, OfTheLongestSumFitsTheStack) {
  std::string sum = "x";
  for (std::size_t i = 1; i < limits::formula_chain; ++i) sum += "+x";
  Rows rows({Column::numbers("x", {2})});
  const Expression resolved = rows.resolved(sum);
  EXPECT_EQ(rows.values(resolved)[0], 2 * limits::formula_chain);
  EXPECT_EQ(derivative(resolved, parsed("x")), Expression::number(limits::formula_chain));
  EXPECT_EQ(parsed(to_string(resolved)), resolved);
}

TEST(Derivative, ThatWouldExplodeIsRefused) {
  std::string product = "x";
  for (int i = 0; i < 2000; ++i) product += "*x";
  EXPECT_THROW(derivative(parsed(product), parsed("x")), RequestError);
}

TEST(Algebra, JumpsAreToldFromKinks) {
  for (const char* text : {"x > 1", "z * floor(x)", "ifelse(x > 1, x, 0)", "cut(x, c(0, 1, 2))"}) {
    EXPECT_TRUE(jumps_with(parsed(text), parsed("x"))) << text;
  }
  for (const char* text : {"x", "pmax(x, 1)", "abs(x)", "x * (z > 1)", "ifelse(is.na(x), 0, x)"}) {
    EXPECT_FALSE(jumps_with(parsed(text), parsed("x"))) << text;
  }
}

TEST(Algebra, SubstitutingAConstantFoldsTextAndConditions) {
  const Rows rows(testing::mixed_columns());
  const auto with = [&](const char* text, const char* part, const char* value) {
    return substitute(rows.resolved(text), parsed(part), parsed(value));
  };
  EXPECT_EQ(with("x * (g == 'b')", "g", "'b'"), parsed("x"));
  EXPECT_EQ(with("x * (g %in% c('a', 'b'))", "g", "'c'"), parsed("0"));
  EXPECT_EQ(with("cut(x, c(0, 30, 50))", "x", "40"), parsed("'(30,50]'"));
  EXPECT_EQ(with("cut(x, c(0, 30, 50))", "x", "60"), parsed("NA"));
  EXPECT_EQ(with("ifelse(x > 1, g, 'none')", "x", "2"), parsed("g"));
  EXPECT_EQ(with("x > 1 & z > 1", "x", "0"), parsed("0"));
  EXPECT_EQ(with("cyl > 5", "cyl", "'10'"), parsed("1"));
  EXPECT_EQ(with("x^2 + z", "x", "x + 1"), parsed("(x + 1)^2 + z"));
}

}  // namespace
}  // namespace logitude
