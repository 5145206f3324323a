#pragma once

#include <functional>

#include "numeric/matrix.hpp"

namespace logitude {

/// An objective at one point. `information`, minus its Hessian, is empty unless it was asked for.
struct Derivatives {
  double value = 0;
  Vector score;
  Matrix information;

  void merge(const Derivatives& later);

  template <class Archive>
  void serialize(Archive& archive) {
    archive(value, score, information);
  }
};

using Objective = std::function<Derivatives(const Vector& parameters, bool with_information)>;

struct NewtonOptions {
  /// How far a unit of each parameter moves its index, as a root mean square over the rows.
  Vector sizes;
  /// The search ends with a step that moves no index by more than this. Steps shrink
  /// quadratically, so the estimates after it are exact to rounding.
  double tolerance = 1e-9;
  std::size_t most_steps = 100;  ///< Of those that have a fresh information.
  /// What an evaluation with the information costs, over one without. An old information serves
  /// wherever that promises to be cheaper, though the last one is always fresh.
  double information_cost = 1;
  /// Optional: one that is near the truth at the start, as a large subsample's is.
  Matrix rough_information;
  /// A shorter step that fails ends the search. Where the objective and its score are both
  /// approximate, it is their errors that such a step has met, and halving would not help.
  double shortest_halved = 0;
};

struct Maximum {
  bool converged = false;
  Vector parameters;
  Derivatives
      derivatives;  ///< Before the last step, if it converged; otherwise the last good ones.
  Vector last_step;
};

/// The largest move of an index, relative to the index where that is large.
double step_length(const Vector& step, const Vector& parameters, const Vector& sizes);

/// Newton's method, halving steps that do not raise the objective.
Maximum maximise(const Objective& objective, Vector start, const NewtonOptions& options);

}  // namespace logitude
