#include <cmath>
#include <sstream>

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "base/message.hpp"
#include "logitude/output.hpp"
#include "render/unicode.hpp"
#include "support/errors.hpp"
#include "support/results.hpp"

namespace logitude {
namespace {

using testing::add_estimate;
using testing::add_variable;
using ::testing::AllOf;
using ::testing::ContainsRegex;
using testing::from_to;
using ::testing::HasSubstr;
using testing::message_of;
using ::testing::Not;
using testing::sample_fit;
using enum Estimand::Quantity;

std::size_t widest_line(const std::string& text) {
  std::size_t widest = 0;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) widest = std::max(widest, width_of(line));
  return widest;
}

TEST(Text, AFitHasItsThreeScalesSideBySide) {
  EXPECT_THAT(render(sample_fit()), HasSubstr(R"(
                  Effect on probability        Odds ratio          Coefficient
                  points   95% interval     OR    95% interval      β       SE
                  ──────────────────────  ─────────────────────  ───────────────
age     per unit   +0.78   0.73 to 0.83   1.040  1.037 to 1.042   0.0388  0.0014
female     0 → 1  +17.5    16.1 to 18.9   2.32    2.17 to 2.49    0.842   0.035
uninsured  0 → 1  -27.7   -29.5 to -25.9  0.285  0.262 to 0.310  -1.256   0.043
Intercept                                                        -1.171   0.062
)"));
}

TEST(Text, TheHeadingSaysWhichValueIsTheEvent) {
  Result fit = sample_fit();
  fit.models[0].event = "no";
  EXPECT_TRUE(
      render(fit).starts_with("Logit of y (event: no)\n16,278 rows, 10,017 events (61.5%)"));
}

TEST(Text, TheHeadingOfAFitHasItsWholeSummary) {
  Result fit = sample_fit();
  fit.summary.set("mean_probability", 0.615);
  EXPECT_THAT(render(fit), HasSubstr("Log likelihood -9,480.25, mean fitted probability 61.5%"));
}

TEST(Text, AFactorsLevelsStandUnderItsName) {
  Result fit = sample_fit();
  add_variable(fit, "g[b]", from_to("g", "a", "b"), 0.1, 0.02, 0.5, 0.1);
  add_variable(fit, "g[c]", from_to("g", "a", "c"), missing, missing, missing, missing);
  EXPECT_THAT(render(fit), ContainsRegex("\ng +vs a\n  b +\\+10.0 [^\n]*\n  c +n/a"));
}

TEST(Text, AnOddsRatioPerUnitDoesNotShareALineWithAnEffectOfTenUnits) {
  Result fit = sample_fit();
  add_estimate(fit.tables[0], "dose", {difference, 0, {from_to("dose", 10.0, 20.0)}}, 0.1, 0.02);
  add_estimate(fit.tables[1], "dose", {conditional_odds_ratio, 0, {testing::slope("dose")}}, 1.05,
               0.01);
  add_estimate(fit.tables[2], "dose", {coefficient, 0, {testing::slope("dose")}}, 0.049, 0.01);
  EXPECT_THAT(render(fit), ContainsRegex("10 → 20 +\\+10.0 +6.1 to 13.9\ndose +per unit +1.050"));
}

TEST(Text, AVariableInSeveralTermsHasThemListedWithTheirConditions) {
  Result fit = sample_fit();
  add_estimate(fit.tables[0], "x", {difference, 0, {testing::slope("x")}}, 0.1, 0.02);
  add_estimate(fit.tables[2], "x", {coefficient, 0, {}, {{"married", "no"}}}, 0.5, 0.1);
  EXPECT_THAT(render(fit), AllOf(ContainsRegex("x +per unit +\\+10.0 +6.1 to 13.9\n"),
                                 ContainsRegex("x +when married = no +0.50")));
}

TEST(Text, ModelsAreInColumnsWithStandardErrorsBelow) {
  EXPECT_THAT(
      render(testing::sample_comparison()),
      AllOf(ContainsRegex("Coefficient +0.0361 +0.0388\n +\\(0.0013\\) +\\(0.0014\\)"),
            ContainsRegex("Observations +16,278 +16,278"), HasSubstr("(2): y ~ age + female")));
}

TEST(Text, AnElasticityIsPerCentAndNotPerUnit) {
  Table table("effects");
  add_estimate(table, "age", {elasticity, 0, {testing::slope("age")}}, 0.5, 0.1);
  EXPECT_THAT(render(table), HasSubstr("age  per 1%"));
}

TEST(Text, AQuantityAndItsIntervalShareAHeading) {
  Table table("conversions");
  table.add_row("")
      .set("baseline", 0.5)
      .set("odds", 2.5)
      .set("odds_low", 1.5)
      .set("odds_high", 3.5);
  EXPECT_THAT(render(table),
              ContainsRegex("Odds\nBaseline +value +interval\n.*2.50 +1.50 to 3.50"));
}

TEST(Text, AWideTableIsSplitAndLosesNothing) {
  Table table("wide");
  table.add_row("only");
  for (int i = 0; i < 40; ++i) table.set(say("column_{}", i), 100.0 + i);
  const std::string text = render(table);
  EXPECT_LE(widest_line(text), 80);
  for (int i = 0; i < 40; ++i) EXPECT_THAT(text, HasSubstr(std::to_string(100 + i)));
}

TEST(Text, StaysWithinEightyColumnsWhateverTheNamesAndNumbers) {
  EXPECT_TRUE(rc::check([] {
    const auto pieces = rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
        "a", "long_name", " ", "日本", "e\u0301", "\x1b[2J", "\n", "\xff"));
    const auto size =
        rc::gen::map(rc::gen::inRange(-30, 30), [](int power) { return std::pow(10.0, power); });
    Result fit = sample_fit();
    const std::string name = joined(*pieces, "");
    add_variable(fit, "t", from_to(name, joined(*pieces, ""), joined(*pieces, "")), *size, *size,
                 1 / *size, *size);
    fit.tables.emplace_back("other")
        .add_row(name, {.by = {{name, name}}, .at = {{"x", *size}}})
        .set("estimate", *size)
        .set("remark", name);
    const std::string text = render(fit);
    RC_ASSERT(widest_line(text) <= 80U);
    RC_ASSERT(text.find_first_of("\x1b\xff") == std::string::npos);
  }));
}

TEST(Text, WideCharactersKeepColumnsInLine) {
  Table table("t");
  table.add_row("日本").set("k", 1.0);
  table.add_row("abcd").set("k", 2.0);
  EXPECT_THAT(render(table), HasSubstr("日本   1\nabcd   2"));
}

TEST(Text, NotesSpellOptionsInTheDialectAndWarningsComeLast) {
  Result fit = sample_fit();
  fit.notes = {{"a", "Try " + option("firth") + ".", true}, {"b", "Plain."}};
  EXPECT_TRUE(render(fit, {.dialect = Dialect::command})
                  .ends_with("Note: Plain.\n\nWarning: Try --firth.\n"));
}

TEST(Output, TheCovarianceMatrixIsShownOnlyOnRequest) {
  Result fit = sample_fit();
  fit.tables.emplace_back("covariance").add_row("age").set("age", 0.125);
  for (const Format format : {Format::text, Format::json, Format::csv, Format::html}) {
    EXPECT_THAT(render(fit, {format}), Not(HasSubstr("0.125")));
    EXPECT_THAT(render(fit, {format, "covariance"}), HasSubstr("0.125"));
  }
}

TEST(Output, RefusesAnUnknownTableAndDigitsThatCannotApply) {
  const auto refusal = [](const OutputOptions& options) {
    return message_of<RequestError>([&] { render(sample_fit(), options); });
  };
  EXPECT_THAT(refusal({.table = "sumary"}),
              HasSubstr("coefficients, summary or paragraphs. Did you mean 'summary'?"));
  EXPECT_THAT(refusal({.format = Format::json, .digits = 2}), HasSubstr("keep every digit"));
  EXPECT_THAT(refusal({.digits = -1}), HasSubstr("0 to 17"));
}

TEST(Output, RefusesToLayOutMoreThanAnyoneCouldRead) {
  Table rows("predictions");
  rows.add_rows(2'000'001, "", {}).set("estimate", 0.5);
  EXPECT_THAT(message_of<RequestError>([&] { render(rows); }), HasSubstr("--format csv"));
}

}  // namespace
}  // namespace logitude
