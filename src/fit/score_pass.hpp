#pragma once

#include <optional>

#include "fit/likelihood_reader.hpp"
#include "fit/score_totals.hpp"

namespace logitude {

/// Which scores go into a sandwich.
struct Scores {
  Specification specification;
  Vector parameters;
  /// Each score is divided by (1 - leverage) to this power: 1/2 for HC2, and 1 for HC3.
  double leverage_power = 0;
  Matrix inverse_information;  ///< Needed only for leverages.

  template <class Archive>
  void serialize(Archive& archive) {
    archive(specification, parameters, leverage_power, inverse_information);
  }
};

class ScoreReader {
 public:
  ScoreReader(const Scores& scores, RowReader& rows, DesignReader& designs);

  /// For each index, what multiplies a row of its matrix to give that row's score.
  /// `is_own` is as for LikelihoodReader.
  MutableArrays read(const double* is_own = nullptr);
  [[nodiscard]] BlockMatrices matrices() const { return likelihood_.matrices(); }

 private:
  RowReader& rows_;
  LikelihoodReader likelihood_;
  double leverage_power_;
  std::optional<QuadraticForm> inverse_information_;
  Buffer leverages_;
};

/// Totals a model's scores, over the columns of its working matrices.
struct ScorePass {
  using Totals = ScoreTotals;

  Scores scores;
  Sampling sampling;

  [[nodiscard]] Schedule schedule() const;
  [[nodiscard]] std::unique_ptr<Worker<ScoreTotals>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(scores, sampling);
  }
};

/// Finds a sample's clusters, with nothing to total in them.
struct ClusterPass {
  using Totals = ScoreTotals;

  Sample sample;
  Sampling sampling;

  [[nodiscard]] Schedule schedule() const { return {.stage = "Counting clusters"}; }
  [[nodiscard]] std::unique_ptr<Worker<ScoreTotals>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sample, sampling);
  }
};

}  // namespace logitude
