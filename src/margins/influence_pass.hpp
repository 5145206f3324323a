#pragma once

#include <vector>

#include "estimates/estimate.hpp"
#include "fit/score_pass.hpp"
#include "margins/margin.hpp"

namespace logitude {

/// How each row moves some estimates, as a sum over the sources that they draw on:
///
///     J H⁻¹ (the row's score) + Σ loading × (its weight) × (its margin - the margin's average).
struct Influences {
  struct Loading {
    std::size_t estimate = 0;
    Leaf margin;
    double factor = 0;  ///< The estimate's derivative in the margin, over the group's weight.
    double average = 0;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(estimate, margin, factor, average);
    }
  };

  std::size_t estimates = 0;
  /// For each source, H⁻¹J' with a column for each estimate. Empty if none of them draws on it.
  std::vector<Matrix> through_parameters;
  std::vector<Loading> loadings;  ///< Only if the covariates count as sampled.

  template <class Archive>
  void serialize(Archive& archive) {
    archive(estimates, through_parameters, loadings);
  }
};

struct InfluenceTotals {
  std::vector<ScoreTotals> batches;

  void merge(const InfluenceTotals& later) {
    for (std::size_t b = 0; b < batches.size(); ++b) batches[b].merge(later.batches[b]);
  }

  [[nodiscard]] double bytes() const {
    double total = 0;
    for (const ScoreTotals& batch : batches) total += batch.bytes();
    return total;
  }

  template <class Archive>
  void serialize(Archive& archive) {
    archive(batches);
  }
};

/// Totals influences like scores. Each batch gets its own covariance matrix.
struct InfluencePass {
  using Totals = InfluenceTotals;
  struct Source {
    Scores scores;
    MarginRequest margins;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(scores, margins);
    }
  };

  Sample sample;  ///< Holds every source's rows. A source may have only some of them.
  Sampling sampling;
  std::vector<Source> sources;
  std::vector<Influences> batches;

  [[nodiscard]] Schedule schedule() const;
  [[nodiscard]] std::unique_ptr<Worker<InfluenceTotals>> worker(const Schema& schema) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(sample, sampling, sources, batches);
  }
};

}  // namespace logitude
