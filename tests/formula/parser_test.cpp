#include "formula/parser.hpp"

#include <array>

#include <gmock/gmock.h>

#include "base/limits.hpp"
#include "formula/formula.hpp"
#include "formula/operators.hpp"
#include "formula/rows.hpp"
#include "support/draws.hpp"
#include "support/errors.hpp"

namespace logitude {
namespace {

using ::testing::HasSubstr;
using testing::parsed;
using Op = Expression::Op;

std::string refusal_of(const std::string& text) {
  return testing::message_of<RequestError>([&] { parsed(text); });
}

std::string formula_refusal(const std::string& text) {
  return testing::message_of<RequestError>([&] { parse_formula(text); });
}

TEST(Parser, OperatorsBindAsInR) {
  for (const auto& [typed, meant] :
       std::vector<std::pair<const char*, const char*>>{{"-a^b", "-(a^b)"},
                                                        {"a^b^c", "a^(b^c)"},
                                                        {"a^-b * c", "(a^(-b)) * c"},
                                                        {"-a:b", "(-a):b"},
                                                        {"a:b^2", "a:(b^2)"},
                                                        {"a * b %in% 1:3", "a * (b %in% (1:3))"},
                                                        {"a - b - c", "(a - b) - c"},
                                                        {"a / b * c", "(a / b) * c"},
                                                        {"a + b > c * d", "(a + b) > (c * d)"},
                                                        {"!a == b & c", "(!(a == b)) & c"},
                                                        {"a || b && c", "a | (b & c)"},
                                                        {"x<-1", "x < (-1)"},
                                                        {"a ** 2", "a^2"},
                                                        {"x:g[b]", "x:(g[b])"}}) {
    EXPECT_EQ(parsed(typed), parsed(meant)) << typed;
  }
  EXPECT_NE(parsed("a - b - c"), parsed("a - (b - c)"));
}

TEST(Parser, NamesMayHaveDotsUnderscoresAndAnyLetter) {
  for (const char* name : {"a.b_c2", "größe", "年齢", "_merge", ".x", "NAME", "Info"}) {
    EXPECT_EQ(parsed(name), Expression::name(name));
  }
  EXPECT_EQ(parsed("`blood type (2)`"), Expression::name("blood type (2)"));
  EXPECT_EQ(parsed("x\u00a0+\u00a01"), parsed("x + 1"));
}

TEST(Parser, BothKindsOfQuoteGiveText) {
  EXPECT_EQ(parsed("\"don't\""), Expression::quoted("don't"));
  EXPECT_EQ(parsed(R"('don\'t')"), Expression::quoted("don't"));
}

TEST(Parser, TermNamesPrintAsTheyAreTyped) {
  for (const char* term : {"g[b]",
                           "cyl[6]",
                           "x:g[b]",
                           "I(age^2)",
                           "poly(x, 2)[1]",
                           "sigma:limited",
                           "effect(x)",
                           "g[New York, NY]",
                           "cut(age, c(0, 30, 50, Inf))[(30,50]]",
                           "g[[30,50)]:x",
                           "g[[30,50]]",
                           "g[(30,50]]:h[[1,2)]",
                           "g[a (b]",
                           "g[(none)]",
                           "g[kg [dry]]",
                           "g[don't]",
                           "a = b = 0",
                           "log(x + 1)",
                           "I(x/100)",
                           "poly(x, 2, raw = TRUE)",
                           "(age > 65):x",
                           "g == \"b\""}) {
    EXPECT_EQ(to_string(parsed(term)), term);
  }
  EXPECT_EQ(parsed("g[(30,50]]").text, "(30,50]");
  EXPECT_EQ(parsed("g['a]b']").text, "a]b");
  EXPECT_EQ(parsed("a = b = 0").arguments.size(), 3);
}

Expression random_tree(testing::Draws& draws, int depth) {
  const auto pick = [&draws](const auto& choices) {
    return choices[static_cast<std::size_t>(draws.uniform() * choices.size())];
  };
  const std::array<std::string, 10> words{"x", "a b", "NA", "2x", "é",
                                          "`", "\\",  "]",  "'",  "(1,2]"};
  const auto child = [&] { return random_tree(draws, depth - 1); };
  switch (static_cast<int>(draws.uniform() * (depth == 0 ? 3 : 12))) {
    case 0:
      return Expression::number(pick(std::array{0., 2., -1., .1 + .2, 1e300, -infinity, missing}));
    case 1: return Expression::quoted(pick(words));
    case 2: return Expression::name(pick(words));
    case 3: return Expression::apply(pick(std::array{Op::negate, Op::logical_not}), {child()});
    case 4: return {.op = Op::level, .text = pick(words), .arguments = {child()}};
    case 5:
      return Expression::call(pick(words), {child(), {Op::named, pick(words), {}, {child()}}});
    default: break;
  }
  const Op op = pick(infix_operators).op;
  if (op == Op::bar) return Expression::binary(op, Expression::number(1), child());
  return Expression::apply(op == Op::equation ? Op::add : op, {child(), child()});
}

TEST(Parser, PrintingThenParsingIsTheIdentity) {
  testing::Draws draws(1);
  for (int i = 0; i < 3000; ++i) {
    const Expression tree = random_tree(draws, 4);
    const Expression again = parsed(to_string(tree));
    ASSERT_EQ(again, tree) << to_string(tree);
    ASSERT_EQ(ExpressionHash{}(again), ExpressionHash{}(tree));
  }
}

TEST(Parser, AnErrorPointsAtItsPlaceInCharactersNotBytes) {
  EXPECT_EQ(formula_refusal("y ~ größe + * z"),
            "Cannot read the formula: a name or a number should come before this *.\n"
            "  y ~ größe + * z\n"
            "              ^");
}

TEST(Parser, CommonSlipsGetTheirRemedy) {
  EXPECT_THAT(refusal_of("g == “b”"), HasSubstr("Type a plain \""));
  EXPECT_THAT(refusal_of("age ≥ 65"), HasSubstr("Type a plain >="));
  EXPECT_THAT(refusal_of("(g = 'b')"), HasSubstr("write =="));
  EXPECT_THAT(refusal_of("18 < age < 65"), HasSubstr("Join two with &"));
  EXPECT_THAT(refusal_of("a > 1 and b > 2"), HasSubstr("write &"));
  EXPECT_THAT(refusal_of("blood type"), HasSubstr("backticks"));
  EXPECT_THAT(refusal_of("401k"), HasSubstr("`401k`"));
  EXPECT_THAT(refusal_of("log(x"), HasSubstr("never closed"));
  EXPECT_THAT(refusal_of("g == 'b"), HasSubstr("never closed"));
  EXPECT_THAT(refusal_of("g[b"), HasSubstr("never closed"));
  EXPECT_THAT(refusal_of("1e999"), HasSubstr("too large"));
  EXPECT_THAT(formula_refusal("x + z"), HasSubstr("y ~ x + z"));
  EXPECT_THAT(formula_refusal("y = x + z"), HasSubstr("write ~"));
  EXPECT_THAT(formula_refusal("y ~ x, z"), HasSubstr("Join terms with +"));
}

TEST(Parser, AnOutcomeMayBeAConditionWithOrWithoutParentheses) {
  EXPECT_EQ(parse_formula("visits > 0 ~ x").outcome, parsed("visits > 0"));
  EXPECT_EQ(parse_formula("(visits > 0) ~ x").outcome, parsed("visits > 0"));
}

TEST(Parser, AConditionMayNotSwallowTheTermsBesideIt) {
  for (const char* formula : {"y ~ x + age > 65", "y ~ age > 65 + x", "y ~ !a + x",
                              "y ~ x + !a + z", "y ~ x + 1 | id", "y ~ x + g %in% c(1, 2) > 0"}) {
    EXPECT_THAT(formula_refusal(formula), HasSubstr("own parentheses")) << formula;
  }
  EXPECT_EQ(parse_formula("y ~ age > 65").right_side, parsed("age > 65"));
  EXPECT_EQ(parse_formula("y ~ (a + b > 1)").right_side, parsed("a + b > 1"));
}

TEST(Parser, TextPastALimitIsRefused) {
  for (const char opening : {'(', '-', '!'}) {
    EXPECT_THAT(refusal_of(std::string(50'000, opening) + "x"), HasSubstr("nested deeper"));
  }
  EXPECT_THAT(refusal_of(std::string(limits::formula_characters + 1, 'x')), HasSubstr("longer"));
  for (const char* link : {"+x", "[a]"}) {
    std::string chain = "x";
    for (int i = 0; i < 30'000; ++i) chain += link;
    EXPECT_THAT(refusal_of(chain), HasSubstr("operators in a row"));
  }
}

}  // namespace
}  // namespace logitude
