#include "logitude/convert.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "base/missing.hpp"
#include "support/errors.hpp"

namespace logitude {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;

std::string refusal_of(const ConvertOptions& options) {
  return testing::message_of<RequestError>([&] { convert(options); });
}

TEST(Convert, EachValueMeetsEachBaseline) {
  const Table table = convert({.odds_ratio = {4, 1}, .baseline = {0.2, 0.5}})["conversions"];
  EXPECT_THAT(table["baseline"], ElementsAre(0.2, 0.5, 0.2, 0.5));
  EXPECT_THAT(table["probability"], Pointwise(DoubleNear(1e-15), {0.5, 0.8, 0.2, 0.5}));
  EXPECT_THAT(table["risk_ratio"], Pointwise(DoubleNear(1e-15), {2.5, 1.6, 1.0, 1.0}));
}

TEST(Convert, PublishedLimitsAreCarriedToEveryMeasure) {
  const Result result = convert({.odds_ratio = {3}, .baseline = {0.5}, .interval = {1.5, 9}});
  EXPECT_DOUBLE_EQ(result["conversions"].number(0, "probability_low"), 0.6);
  EXPECT_DOUBLE_EQ(result["conversions"].number(0, "difference_high"), 0.4);
  EXPECT_EQ(result.sentences[0],
            "From a baseline of 50.0%, an odds ratio of 3.00 (1.50 to 9.00) takes the probability "
            "to 75.0%: a difference of +25.0 percentage points (+10.0 to +40.0) and a risk ratio "
            "of 1.50 (1.20 to 1.80).");
}

TEST(Convert, ALimitPastCertaintyStopsThereWithANote) {
  const Result result = convert({.risk_ratio = {1.5}, .baseline = {0.5}, .interval = {1.1, 2.4}});
  EXPECT_EQ(result["conversions"].number(0, "probability_high"), 1);
  EXPECT_EQ(result["conversions"].number(0, "odds_ratio_high"), infinity);
  EXPECT_EQ(result["conversions"].number(0, "risk_ratio_high"), 2.4);
  EXPECT_THAT(result.sentences[0], ::testing::HasSubstr("risk ratio of 1.50 (1.10 to 2.40)"));
  ASSERT_EQ(result.notes.size(), 1);
  EXPECT_TRUE(result.notes[0].needs_attention);
}

TEST(Convert, AChanceIsPutInWordsOnAllThreeScales) {
  EXPECT_THAT(convert({.odds = {4}}).sentences,
              ElementsAre("Odds of 4.00 are a probability of 80.0% and log odds of 1.39."));
}

TEST(Convert, AnImpossibleValueIsRefusedWithTheFeasibleRange) {
  EXPECT_EQ(refusal_of({.risk_ratio = {3}, .baseline = {0.2, 0.5}}),
            "--risk-ratio 3 is impossible at a baseline of 0.5: it must be from 0 to 2.");
  EXPECT_THAT(refusal_of({.difference = {-5}, .baseline = {0.2}}),
              HasSubstr("from -0.2 to 0.8. For -5 in 100, use --difference -0.05."));
  EXPECT_THAT(refusal_of({.probability = {80}}), HasSubstr("--probability 0.8"));
  EXPECT_THAT(refusal_of({.odds = {-1}}), HasSubstr("0 or more"));
  EXPECT_THAT(refusal_of({.log_odds = {missing}}), HasSubstr("a number"));
  EXPECT_THAT(refusal_of({.slope = {0.1}, .baseline = {0}}), HasSubstr("above 0 and below 1"));
  EXPECT_EQ(convert({.difference = {0.1}, .baseline = {0.9}})["conversions"]["probability"][0], 1);
}

TEST(Convert, OptionsThatDoNotSuitEachOtherAreRefused) {
  EXPECT_THAT(refusal_of({}), HasSubstr("nothing to convert"));
  EXPECT_THAT(refusal_of({.probability = {0.5}, .odds = {1}}), HasSubstr("one thing at a time"));
  EXPECT_THAT(refusal_of({.odds_ratio = {2}}), HasSubstr("--baseline"));
  EXPECT_THAT(refusal_of({.odds = {2}, .baseline = {0.5}}), HasSubstr("no meaning"));
  EXPECT_THAT(refusal_of({.odds = {2, 3}, .interval = {1, 4}}), HasSubstr("one value"));
  EXPECT_THAT(refusal_of({.odds = {2}, .interval = {3, 1}}), HasSubstr("does not contain"));
  EXPECT_THAT(refusal_of({.risk_ratio = {2}, .baseline = {0.1}, .interval = {-1, 3}}),
              HasSubstr("0 or more"));
}

TEST(Convert, CurvesShowTheSlopePeakingAndTheLogOddsRatioDippingAtOneHalf) {
  const Result result = convert({.log_odds_ratio = {1, 2}, .baseline = {0.5}});
  ASSERT_EQ(result.figure_data.size(), 2);
  const Table& effects = result.figure_data[0];
  const Table& ratios = result.figure_data[1];
  ASSERT_EQ(effects.size(), 2 * 199);
  ASSERT_EQ(ratios.size(), effects.size());
  for (std::size_t row = 0; row < effects.size(); ++row) {
    const double p = effects.number(row, "baseline"), curve = effects.number(row, "curve");
    EXPECT_NEAR(effects.number(row, "slope"), curve * p * (1 - p), 1e-15);
    EXPECT_NEAR(ratios.number(row, "log_odds_ratio"), curve / 4 / (p * (1 - p)), 1e-12);
  }
}

TEST(Convert, ACurveEndsWhereItsEffectBecomesImpossible) {
  const Result result = convert({.risk_ratio = {2}, .baseline = {0.1}});
  EXPECT_EQ(result.figure_data[0]["baseline"].back(), 0.5);
}

}  // namespace
}  // namespace logitude
