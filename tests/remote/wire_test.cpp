#include "remote/wire.hpp"

#include <deque>
#include <numeric>

#include <gtest/gtest.h>

#include "analysis/verbs.hpp"
#include "pass/thread_runner.hpp"
#include "support/study.hpp"

namespace logitude {
namespace {

/// Rows in separate parts, one of them empty, each with its own coding of the text. Only bytes pass
/// between the parts and the analysis.
class PartsRunner final : public Runner {
 public:
  explicit PartsRunner(const std::vector<Column>& columns) : schema_(schema_of(columns)) {
    for (const std::size_t size : {3, 0, 497, 400}) {
      std::vector<std::size_t> rows(size);
      std::iota(rows.begin(), rows.end(), rows_);
      rows_ += size;
      parts_.emplace_back(testing::pick(columns, rows), Resources());
    }
  }

  [[nodiscard]] const Schema& schema() const override { return schema_; }
  [[nodiscard]] std::size_t rows() const override { return rows_; }
  void run(const AnyPass& pass, const std::function<void(std::any)>& receive) const override {
    const std::string request = wire::encode(pass);
    for (const Runner& part : parts_) wire::decode(pass, wire::serve(request, part), receive);
  }

 private:
  Schema schema_;
  std::size_t rows_ = 0;
  std::deque<ThreadRunner> parts_;
};

TEST(Wire, PassesSentToPartsGiveTheAnswersOfTheWhole) {
  const std::vector<Column> columns = testing::study(900);
  const ThreadRunner whole(columns, {});
  const PartsRunner parts(columns);
  const std::string formula = "y ~ ns(x, 3) + poly(z, 2) + g * d";
  for (const FitOptions& options : std::vector<FitOptions>{
           {.model = "probit", .covariance = Covariance::hc3},
           {.where = "size > 2", .weights = "w", .cluster = "family", .strata = "region"},
           {.frequency = "f", .cluster = "family"}}) {
    for (const MarginOptions& question :
         std::vector<MarginOptions>{{.by = {"h"}}, {.of = {"x"}, .rows = true}}) {
      const auto answer = [&](const Runner& runner) {
        const Fit fit = fit_model({formula, options}, runner);
        return margins_of(fit, Verb::effects, question, runner, {})["effects"];
      };
      testing::expect_same(answer(parts), answer(whole), 1e-9);
    }
  }
}

}  // namespace
}  // namespace logitude
