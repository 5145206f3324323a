#include "fit/score_pass.hpp"

#include <cmath>

#include "base/message.hpp"

namespace logitude {
namespace {

class ScoreWorker final : public Worker<ScoreTotals> {
 public:
  ScoreWorker(const ScorePass& pass, const Schema& schema)
      : rows_(pass.scores.specification.sample, schema, Counts::apart),
        designs_(rows_),
        scores_(pass.scores, rows_, designs_),
        totaller_(pass.sampling, rows_, pass.scores.specification.working_columns()) {}

  ScoreTotals sweep(const Stretch& stretch) override {
    for (rows_.start(stretch); rows_.next();) {
      const Arrays multipliers = scores_.read();
      totaller_.add(scores_.matrices(), multipliers);
    }
    return totaller_.take();
  }

 private:
  RowReader rows_;
  DesignReader designs_;
  ScoreReader scores_;
  ScoreTotaller totaller_;
};

class ClusterWorker final : public Worker<ScoreTotals> {
 public:
  ClusterWorker(const ClusterPass& pass, const Schema& schema)
      : rows_(pass.sample, schema, Counts::apart), totaller_(pass.sampling, rows_, {}) {}

  ScoreTotals sweep(const Stretch& stretch) override {
    for (rows_.start(stretch); rows_.next();) totaller_.add({}, {});
    return totaller_.take();
  }

 private:
  RowReader rows_;
  ScoreTotaller totaller_;
};

}  // namespace

ScoreReader::ScoreReader(const Scores& scores, RowReader& rows, DesignReader& designs)
    : rows_(rows),
      likelihood_(scores.specification, scores.parameters, rows, designs),
      leverage_power_(scores.leverage_power) {
  if (leverage_power_ == 0) return;
  const WorkingBasis& basis = scores.specification.indices[0].basis;
  inverse_information_.emplace(scores.inverse_information, basis.places(), basis.working_columns());
}

MutableArrays ScoreReader::read(const double* is_own) {
  likelihood_.read(nullptr, is_own);
  const MutableArrays scores = likelihood_.scores();
  if (!inverse_information_) return scores;
  double* leverages = leverages_.with_room(rows_.size());
  likelihood_.leverages(*inverse_information_, leverages);
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const double rest = 1 - leverages[i];
    if (rest < 1e-8) {
      throw NoAnswerError{
          say("Row {} alone decides a coefficient (its leverage is 1), so HC2 and "
              "HC3 are undefined. Merge its level with another, or use {}.",
              with_commas(static_cast<double>(rows_.row(i) + 1)), option("covariance", "robust"))};
    }
    scores[0][i] /= leverage_power_ == 1 ? rest : std::sqrt(rest);
  }
  return scores;
}

Schedule ScorePass::schedule() const {
  const std::size_t count = scores.parameters.size();
  return {.stage = "Standard errors",
          .totals_size = count * count,
          .group = scores.specification.sample.group};
}

std::unique_ptr<Worker<ScoreTotals>> ScorePass::worker(const Schema& schema) const {
  return std::make_unique<ScoreWorker>(*this, schema);
}

std::unique_ptr<Worker<ScoreTotals>> ClusterPass::worker(const Schema& schema) const {
  return std::make_unique<ClusterWorker>(*this, schema);
}

}  // namespace logitude
