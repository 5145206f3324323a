#include <cmath>
#include <functional>

#include <gmock/gmock.h>

#include "support/draws.hpp"
#include "support/study.hpp"

namespace logitude {
namespace {

using testing::cell;
using ::testing::HasSubstr;
using testing::numbers_in;

constexpr std::size_t rows = 3'000;

class ReadyMadeColumn : public ::testing::Test {
 protected:
  ReadyMadeColumn() { columns.push_back(Column::numbers("age", age)); }

  void add(const std::string& name, const std::function<double(std::size_t)>& value) {
    std::vector<double> values;
    for (std::size_t i = 0; i < rows; ++i) values.push_back(value(i));
    columns.push_back(Column::numbers(name, values));
  }
  [[nodiscard]] std::string notes_on(const std::string& formula) const {
    std::string all;
    for (const Note& note : fit(Data(columns), formula).overview().notes) {
      all += note.message.unspelled();
    }
    return all;
  }

  std::vector<Column> columns = testing::study(rows);
  const std::vector<double> age = testing::Draws(3).whole(rows, 18, 64);
  const std::vector<double> x = numbers_in(columns, "x");
  const std::vector<double> z = numbers_in(columns, "z");
  const std::vector<double> d = numbers_in(columns, "d");
};

TEST_F(ReadyMadeColumn, TakesAwayOnlyWhatWouldPartItFromItsFactors) {
  add("age2", [&](std::size_t i) { return age[i] * age[i] / 100; });
  const Model ready = fit(Data(columns), "y ~ age + age2 + x");
  const Model proper = fit(Data(columns), "y ~ age + I(age^2) + x");
  const Table effects = ready.effects()["effects"];
  EXPECT_TRUE(std::isnan(cell(effects, "age")) && std::isnan(cell(effects, "age2")));
  EXPECT_TRUE(std::isnan(ready.predict({.at = {{"age", "30"}}})["predictions"]["estimate"][0]));
  testing::expect_same(ready.effects({.of = {"x"}})["effects"],
                       proper.effects({.of = {"x"}})["effects"]);
  testing::expect_same(ready.predict({.at = {{"age", "30"}, {"age2", "9"}}})["predictions"],
                       proper.predict({.at = {{"age", "30"}}})["predictions"]);
  const MarginOptions at_means{.at = {{"age", "30"}}, .at_means = true};
  testing::expect_same(ready.predict(at_means)["predictions"],
                       proper.predict(at_means)["predictions"]);
}

TEST_F(ReadyMadeColumn, IsFoundThoughRounded) {
  add("age2", [&](std::size_t i) { return std::round(age[i] * age[i] / 10) / 10; });
  add("a", [&](std::size_t i) { return std::round(1e3 * x[i]) / 1e3; });
  add("az", [&](std::size_t i) { return std::round(1e3 * x[i] * z[i]) / 1e3; });
  EXPECT_THAT(notes_on("y ~ age2 + age"), HasSubstr("write I(age^2) in place of age2"));
  EXPECT_THAT(notes_on("y ~ a + z + az"), HasSubstr("write a:z in place of az"));
}

TEST_F(ReadyMadeColumn, MayBeANumberTimesEitherOfTwoLevels) {
  const std::vector<double> h = numbers_in(columns, "h");
  add("xh", [&](std::size_t i) { return x[i] * h[i]; });
  add("xd", [&](std::size_t i) { return x[i] * (1 - d[i]); });
  add("dh", [&](std::size_t i) { return d[i] * h[i]; });
  EXPECT_THAT(notes_on("y ~ x + h + xh"), HasSubstr("write x:h"));
  EXPECT_THAT(notes_on("y ~ x + d + xd"), HasSubstr("write x:d"));
  EXPECT_THAT(notes_on("y ~ d + h + dh"), HasSubstr("write d:h"));
}

TEST_F(ReadyMadeColumn, IsNotSeenInColumnsThatAreOnlyAlike) {
  add("noisy", [&](std::size_t i) { return (x[i] * x[i]) + (0.02 * z[i]); });
  add("but_one", [&](std::size_t i) { return i == 2'001 ? 1'000 : age[i] * age[i] * 1.5; });
  add("north", [&](std::size_t i) { return 52 + (x[i] / 1e3); });
  add("east", [&](std::size_t i) { return 13 + (z[i] / 1e3); });
  add("height", [&](std::size_t i) { return age[i] + (d[i] / 10); });
  add("nested", [&](std::size_t i) { return x[i] > 0 ? d[i] : 0; });
  for (const char* terms :
       {"x + noisy", "age + but_one", "north + east + age + height", "d + nested + h + g"}) {
    EXPECT_EQ(notes_on(std::string("y ~ ") + terms), "") << terms;
  }
}

}  // namespace
}  // namespace logitude
