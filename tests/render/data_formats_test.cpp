#include <bit>
#include <cmath>
#include <cstdint>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <rapidcheck.h>

#include "logitude/output.hpp"
#include "support/results.hpp"

namespace logitude {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;

constexpr double infinity = std::numeric_limits<double>::infinity();

json parsed(const Table& table) {
  return json::parse(render(table, {Format::json}))["tables"][table.name()];
}

TEST(DataFormats, EveryFiniteNumberRoundTripsExactly) {
  EXPECT_TRUE(rc::check([] {
    const auto value = std::bit_cast<double>(
        *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint64_t>()));
    RC_PRE(std::isfinite(value));
    Table table("t");
    table.add_row("").set("x", value);
    RC_ASSERT(parsed(table)[0]["x"].get<double>() == value);
    RC_ASSERT(std::strtod(render(table, {Format::csv}).c_str() + 2, nullptr) == value);
  }));
}

TEST(Json, HasWholeNumbersNullsAndInfinitiesThatStayValid) {
  Table table("t");
  table.add_row("a")
      .set("n", 1e6)
      .set("estimate", Value{})
      .set("low", -infinity)
      .set("high", infinity);
  EXPECT_THAT(
      render(table, {Format::json}),
      HasSubstr(
          R"({"term": "a", "n": 1000000, "estimate": null, "low": "-Infinity", "high": "Infinity"})"));
}

TEST(Json, NestsGroupsAndGivenValuesAndStatesTheEstimand) {
  Table table("t");
  table.add_row("x", {.quantity = Estimand::Quantity::risk_ratio,
                      .changes = {testing::from_to("x", 1.0, 2.0)},
                      .by = {{"term", "\"\n\xff"}},
                      .at = {{"z", 0.5}}});
  EXPECT_EQ(parsed(table)[0],
            json::parse(R"({"term": "x", "by": {"term": "\"\n\ufffd"}, "at": {"z": 0.5},
    "estimand": {"quantity": "risk_ratio", "changes": [{"variable": "x", "kind": "from_to", "from": 1, "to": 2}]}})"));
}

TEST(Json, HasTheWholeResult) {
  Result fit = testing::sample_fit();
  fit.notes.push_back({"collinear", "Dropped."});
  const json document = json::parse(render(fit, {Format::json}));
  EXPECT_EQ(document["format"], 1);
  EXPECT_EQ(document["summary"]["n"], 16278);
  EXPECT_EQ(document["models"][0]["event"], "1");
  EXPECT_EQ(document["tables"]["effects"][1]["estimate"], 0.175);
  EXPECT_EQ(document["notes"][0]["code"], "collinear");
  EXPECT_EQ(document["sentences"], json(fit.sentences));
  EXPECT_THAT(document["paragraphs"]["methods"].get<std::string>(), HasSubstr("logit model"));
}

TEST(Csv, OfAFitHasAllThreeScalesUnlessOneIsAskedFor) {
  const std::string all = render(testing::sample_fit(), {Format::csv});
  EXPECT_TRUE(all.starts_with(
      "table,term,estimate,std_error,statistic,p_value,ci_low,ci_high\neffects,age,0.0078,"));
  EXPECT_THAT(all, HasSubstr("\ncoefficients,Intercept,-1.171,0.062,"));
  EXPECT_TRUE(
      render(testing::sample_fit(), {Format::csv, "coefficients"}).starts_with("term,estimate,"));
  EXPECT_TRUE(
      render(testing::sample_fit(), {Format::csv, "summary"}).starts_with("name,value\nn,16278\n"));
}

TEST(Csv, QuotesTextAndDisarmsFormulasButNotNumbers) {
  Table table("t");
  for (const char* term : {"=1+1", " @SUM(A1)", "-1 - 0", "-1", "a,\"b\""})
    table.add_row(term).set("x", -2.0);
  EXPECT_EQ(render(table, {Format::csv}),
            "term,x\n'=1+1,-2\n' @SUM(A1),-2\n'-1 - 0,-2\n-1,-2\n\"a,\"\"b\"\"\",-2\n");
}

TEST(Csv, KeepsColumnsOfOneNameApart) {
  Table table("t");
  table.add_row("x", {.by = {{"term", 1.0}, {"g", 2.0}}, .at = {{"g", 3.0}, {"z", 4.0}}});
  EXPECT_EQ(render(table, {Format::csv}), "term,by_term,by_g,at_g,z\nx,1,2,3,4\n");
}

TEST(Csv, AStreamOfPiecesHasOneHeader) {
  std::string bytes;
  const RowSink sink = csv_sink([&](std::string_view more) { bytes += more; });
  for (const double row : {1.0, 2.0})
    sink(Table().add_row("").set("row", row).set("estimate", row / 8).set("std_error", Value{}));
  EXPECT_EQ(bytes, "row,estimate,std_error\n1,0.125,\n2,0.25,\n");
}

}  // namespace
}  // namespace logitude
