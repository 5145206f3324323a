#pragma once

#include <deque>
#include <span>
#include <vector>

#include "estimates/inference.hpp"
#include "margins/margins.hpp"

namespace logitude {

/// Works out each question's estimates in every resample of `whole`, which all the sources share,
/// and gives its answer, which has its values, their replicates and covariance.
void replicate_answers(const std::deque<Margins>& sources,
                       std::span<const std::vector<Estimate>> questions, const Fit& whole,
                       const Runner& runner, std::span<Joint> answers);

}  // namespace logitude
