// R's survey package is the reference for the values, in tests/cli/design_answers.R.
#include <gmock/gmock.h>

#include "support/errors.hpp"
#include "support/study.hpp"

namespace logitude {
namespace {

using testing::expect_same;

const std::vector<Column> columns = testing::study(1500);
const Data data(columns);

TEST(Survey, ADomainKeepsItsEmptyClustersButNotItsEmptyStrata) {
  FitOptions options{.weights = "w", .cluster = "family", .strata = "region"};
  const auto degrees = [&](const char* where) {
    options.where = where;
    return fit(data, "y ~ x", options).description().degrees_of_freedom;
  };
  EXPECT_EQ(degrees("family < 100"), degrees(""));
  EXPECT_LT(degrees("region > 0"), 0.7 * degrees(""));
}

TEST(Survey, WithoutClustersEachRowIsOne) {
  FitOptions options{.where = "z > 0", .weights = "w", .strata = "region"};
  const Model rows = fit(data, "y ~ x + g", options);
  options.cluster = "size";  // It differs in every row.
  const Model clusters = fit(data, "y ~ x + g", options);
  expect_same(rows.effects()["effects"], clusters.effects()["effects"]);
  EXPECT_EQ(rows.description().degrees_of_freedom, 1500 - 3);
}

TEST(Survey, AFrequencyIsSoManyClustersOfOneRow) {
  std::vector<std::size_t> repeated;
  const std::vector<double> frequency = testing::numbers_in(columns, "f");
  for (std::size_t i = 0; i < frequency.size(); ++i) {
    repeated.insert(repeated.end(), static_cast<std::size_t>(frequency[i]), i);
  }
  FitOptions options{.where = "z > 0", .weights = "w", .strata = "region"};
  const Result expected =
      fit(Data(testing::pick(columns, repeated)), "y ~ x + g", options).effects();
  options.frequency = "f";
  expect_same(fit(data, "y ~ x + g", options).effects()["effects"], expected["effects"]);
}

TEST(Survey, AStratumWithOneClusterIsNamed) {
  const FitOptions options{.cluster = "ifelse(region == 2, 0, family)", .strata = "region"};
  EXPECT_THAT(testing::message_of<DataError>([&] { fit(data, "y ~ x", options); }),
              ::testing::HasSubstr("Stratum 2 of 'region' has only one cluster"));
}

}  // namespace
}  // namespace logitude
