#include "logitude/arguments.hpp"

#include <set>

#include <gmock/gmock.h>

#include "support/errors.hpp"

namespace logitude {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Arguments = std::vector<Argument>;

Request parsed(const Arguments& arguments, Verb verb = Verb::effects) {
  return parse_arguments(verb, arguments);
}

std::string refusal(const Arguments& arguments, Verb verb = Verb::effects,
                    std::optional<Step> step = {}) {
  return testing::message_of<RequestError>([&] { parse_arguments(verb, arguments, step); });
}

TEST(Arguments, EachValueReachesItsField) {
  const Request request = parsed({{"where", {"age < 65"}},
                                  {"na", {"-9,-8", "income=99"}},
                                  {"firth", {}},
                                  {"case-control", {"false"}},
                                  {"prevalence", {"1e-3"}},
                                  {"seed", {"18446744073709551615"}},
                                  {"change", {"-1:1"}},
                                  {"threads", {"3"}},
                                  {"digits", {"0"}}});
  EXPECT_EQ(request.fit.where, "age < 65");
  EXPECT_THAT(request.data.na, ElementsAre("-9,-8", "income=99"));
  EXPECT_TRUE(request.fit.firth);
  EXPECT_FALSE(request.fit.case_control);
  EXPECT_EQ(request.fit.prevalence, 0.001);
  EXPECT_EQ(request.fit.seed, 18446744073709551615U);
  EXPECT_EQ(request.margins.change, "-1:1");
  EXPECT_EQ(request.fit.resources.threads, 3);
  EXPECT_EQ(request.output.digits, 0);
}

TEST(Arguments, TheLastChoiceOfEachOptionHasItsMeaning) {
  const Request request = parsed({{"missing", {"raise"}},
                                  {"letter-case", {"keep"}},
                                  {"singleton", {"centre"}},
                                  {"covariance", {"bootstrap"}},
                                  {"covariates", {"sampled"}},
                                  {"measure", {"semi-elasticity"}},
                                  {"format", {"html"}}});
  EXPECT_EQ(request.fit.missing, Missing::raise);
  EXPECT_EQ(request.data.letter_case, LetterCase::keep);
  EXPECT_EQ(request.fit.singleton, Singleton::centre);
  EXPECT_EQ(request.fit.covariance, Covariance::bootstrap);
  EXPECT_EQ(request.fit.covariates, Covariates::sampled);
  EXPECT_EQ(request.margins.measure, Measure::semi_elasticity);
  EXPECT_EQ(request.delivery.format, Format::html);
  EXPECT_EQ(parsed({{"scale", {"log-odds"}}}, Verb::predict).margins.scale, Scale::log_odds);
}

TEST(Arguments, CommasInsideBracketsAndQuotesDoNotSeparate) {
  const Request request =
      parsed({{"by", {"cut(age, c(0,30,99)), sex", "`a,b`,g == ',)'"}}, {"by", {"g[1,2],it's,z"}}});
  EXPECT_THAT(request.margins.by, ElementsAre("cut(age, c(0,30,99))", "sex", "`a,b`", "g == ',)'",
                                              "g[1,2]", "it's", "z"));
}

TEST(Arguments, AnAssignmentSplitsAtItsFirstBareEqualsSign) {
  EXPECT_THAT(parsed({{"at", {"x = -2:2:1", "`a=b`=<=5"}}}).margins.at,
              ElementsAre(Assignment{"x", "-2:2:1"}, Assignment{"`a=b`", "<=5"}));
  for (const char* text : {"age", "age=", "=3"}) {
    EXPECT_THAT(refusal({{"at", {text}}}), HasSubstr("--at takes VAR=VALUES"));
  }
}

TEST(Arguments, NothingIsSilentlyOverriddenOrIgnored) {
  EXPECT_THAT(refusal({{"where", {"a"}}, {"where", {"b"}}}), HasSubstr("--where is given twice"));
  EXPECT_THAT(refusal({{"cluster", {"a", "b"}}}), HasSubstr("--cluster is given twice"));
  EXPECT_THAT(refusal({{"at", {"x=1", "x=2"}}}), HasSubstr("sets 'x' twice"));
  EXPECT_THAT(refusal({{"weights", {""}}}), HasSubstr("--weights is missing a value"));
  EXPECT_THAT(refusal({{"by", {"a,,b"}}}), HasSubstr("--by is missing a value"));
  EXPECT_EQ(refusal({{"scale", {"odds"}}}),
            "--scale has no meaning for effects. It is an option of predict.");
  EXPECT_THAT(refusal({{"weights", {"w"}}}, Verb::effects, Step::asking),
              HasSubstr("Give it when the model is fitted"));
}

TEST(Arguments, ASlipGetsTheNearestName) {
  EXPECT_THAT(refusal({{"wieghts", {"w"}}}), HasSubstr("Did you mean --weights?"));
  EXPECT_THAT(refusal({{"covariance", {"HC3"}}}), HasSubstr("Did you mean 'hc3'?"));
  EXPECT_THAT(refusal({{"model", {"tobit2"}}}), HasSubstr("takes logit, probit, cloglog"));
  EXPECT_THAT(refusal({{"level", {"95"}}}), HasSubstr("use --level 0.95"));
  EXPECT_THAT(refusal({{"prevalence", {"0.5%"}}}), HasSubstr("use --prevalence 0.005"));
}

TEST(Arguments, NumbersOutsideTheirRangeAreRefused) {
  for (const char* text : {"0", "1", "-0.5", "nan", "0.9x"}) {
    EXPECT_THAT(refusal({{"level", {text}}}), HasSubstr("between 0 and 1"));
  }
  for (const char* text : {"0", "-1", "1.5", "99999999999999999999999"}) {
    EXPECT_THAT(refusal({{"threads", {text}}}), HasSubstr("a whole number from 1"));
  }
  EXPECT_THAT(refusal({{"firth", {"maybe"}}}), HasSubstr("true or false"));
}

TEST(Arguments, NoTwoOptionsShareAName) {
  std::set<std::string_view> names;
  for (const OptionGroup& group : option_groups()) {
    for (const Option& option : group.options) {
      EXPECT_TRUE(names.insert(option.name).second) << option.name;
    }
  }
}

}  // namespace
}  // namespace logitude
