#include "formula/formula.hpp"

#include <gmock/gmock.h>

#include "base/message.hpp"
#include "formula/rows.hpp"
#include "support/errors.hpp"

namespace logitude {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::parsed;

Terms expanded(const std::string& right_side, const std::vector<std::string>& dot = {}) {
  return expand(parse_right_side(right_side, "the formula"), dot);
}

std::string labels_of(const std::string& right_side, const std::vector<std::string>& dot = {}) {
  std::vector<std::string> labels;
  for (const Term& term : expanded(right_side, dot).terms) {
    std::vector<std::string> components;
    for (const Expression& component : term) components.push_back(to_string(component));
    labels.push_back(joined(components, ":"));
  }
  return joined(labels, " ");
}

std::string refusal_of(const std::string& right_side) {
  return testing::message_of<RequestError>([&] { expanded(right_side); });
}

std::string sum_of_columns(int count) {
  std::string sum = "x1";
  for (int i = 2; i <= count; ++i) sum += say("+x{}", i);
  return sum;
}

TEST(Expand, TermsAndTheirOrderAreThoseOfR) {
  for (const auto& [formula, labels] : std::vector<std::pair<const char*, const char*>>{
           {"a*b*c", "a b c a:b a:c b:c a:b:c"},
           {"(a+b+c)^2", "a b c a:b a:c b:c"},
           {"a/b", "a a:b"},
           {"(a+b)/c", "a b a:b:c"},
           {"a/(b+c)", "a a:b a:c"},
           {"a/b/c", "a a:b a:b:c"},
           {"a*b/c", "a b a:b a:b:c"},
           {"b:a+a+b", "a b b:a"},
           {"a*b-a", "b a:b"},
           {"(a+b)*(c+d)", "a b c d a:c a:d b:c b:d"},
           {"(a+b+c+d)^3-a:b", "a b c d a:c a:d b:c b:d c:d a:b:c a:b:d a:c:d b:c:d"},
           {"a:(b+c):d", "a:b:d a:c:d"},
           {"(a+b:c+d)^2", "a d a:d b:c a:b:c b:c:d"},
           {"a-a+b+a", "b a"}}) {
    EXPECT_EQ(labels_of(formula), labels) << formula;
  }
}

TEST(Expand, TheLastWordOnTheInterceptHolds) {
  for (const char* with : {"a", "1", "a - 1 + 1", "a - 0", "0 + a + 1", "a - (b - 1)"}) {
    EXPECT_TRUE(expanded(with).intercept) << with;
  }
  for (const char* without : {"0 + a", "a - 1", "-1 + a", "a + 0", "a + -1", "~ a - 1"}) {
    EXPECT_FALSE(expanded(without).intercept) << without;
  }
}

TEST(Expand, ADotStandsForTheGivenColumns) {
  EXPECT_EQ(labels_of(". - b + log(c)", {"a", "b", "c"}), "a c log(c)");
  EXPECT_EQ(labels_of(".^2", {"a", "b"}), "a b a:b");
  std::vector<std::string> names;
  collect_columns(parsed(". - b + poly(c, degree = 2) + (1 | id)"), names);
  EXPECT_THAT(names, ElementsAre("b", "c", "id"));
  EXPECT_THAT(refusal_of("log(.)"), HasSubstr("only as a term"));
}

TEST(Expand, ConditionsAndCallsAreSingleComponents) {
  EXPECT_EQ(labels_of("(age > 65) + I(a + b) + factor(g) + (a > 1 | b > 2) + (g %in% 1:2)"),
            "age > 65 I(a + b) factor(g) a > 1 | b > 2 g %in% 1:2");
}

TEST(Expand, OffsetsAndTheRandomInterceptAreSetApart) {
  const Terms terms = expanded("x + offset(log(t)) + (1 | id)");
  EXPECT_EQ(terms.terms.size(), 1);
  EXPECT_THAT(terms.offsets, ElementsAre(parsed("log(t)")));
  EXPECT_EQ(terms.random_intercept, parsed("id"));
  EXPECT_THAT(refusal_of("x * offset(t)"), HasSubstr("can only be added"));
}

TEST(Expand, OnlyOneRandomInterceptAndNoRandomSlopeIsAccepted) {
  for (const char* slope : {"x + (x | id)", "x + (1 + x | id)", "x + (0 + x || id)"}) {
    EXPECT_THAT(refusal_of(slope), HasSubstr("random slope")) << slope;
  }
  for (const char* more : {"(1 | a) + (1 | b)", "(1 | school/class)"}) {
    EXPECT_THAT(refusal_of(more), HasSubstr("one random intercept")) << more;
  }
}

TEST(Expand, ArithmeticOutsideIIsRefusedWithTheWayToWriteIt) {
  EXPECT_THAT(refusal_of("x + x^2"), HasSubstr("I(x^2)"));
  EXPECT_THAT(refusal_of("log(x)^2"), HasSubstr("I(log(x)^2)"));
  EXPECT_THAT(refusal_of("(age - 40)^2"), HasSubstr("I((age - 40)^2)"));
  EXPECT_THAT(refusal_of("z + x/100"), HasSubstr("I(x/100)"));
  EXPECT_THAT(refusal_of("x + x*x"), HasSubstr("I(x * x)"));
  EXPECT_THAT(refusal_of("x + x:x"), HasSubstr("I(x * x)"));
  EXPECT_THAT(refusal_of("x + 2"), HasSubstr("not a term"));
}

TEST(Expand, AsManyTermsAsTheLimitAreAccepted) {
  EXPECT_EQ(expanded(sum_of_columns(4000)).terms.size(), 4000);
  EXPECT_THAT(refusal_of(sum_of_columns(4001)), HasSubstr("limit of 4,000 terms"));
}

TEST(Expand, AnExplosionOfInteractionsIsRefused) {
  EXPECT_THAT(refusal_of("(" + sum_of_columns(60) + ")^9"), HasSubstr("limit"));
  EXPECT_EQ(labels_of("(a + b)^1e18"), "a b a:b");
}

}  // namespace
}  // namespace logitude
