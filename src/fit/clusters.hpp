#pragma once

#include "fit/score_totals.hpp"
#include "logitude/error.hpp"
#include "logitude/options.hpp"
#include "pass/runner.hpp"

namespace logitude {

/// Whether clusters count even when `where` or missing values leave them without rows.
bool is_survey(const FitOptions& options);

/// Fills in `sampling.clusters`, given the totals of the sample's own rows, and refuses a design
/// that leaves no variation between clusters.
void count_clusters(Sampling& sampling, const ScoreTotals& in_sample, const Sample& sample,
                    const FitOptions& options, const Runner& runner);

/// Refuses, before anything is fitted, clusters whose totals of `width` scores would not fit in
/// memory.
void require_room_for_clusters(const Sampling& sampling, const Sample& sample, std::size_t width,
                               const Runner& runner);

/// Warns if the counted clusters are too few for the normal distribution to serve.
void note_few_clusters(const Sampling& sampling, std::vector<Note>& notes);

/// Likewise for strata without clusters, where each row is one. This comes before any totals.
void count_rows_in_strata(Sampling& sampling, const Sample& sample, const FitOptions& options,
                          const Runner& runner);

}  // namespace logitude
