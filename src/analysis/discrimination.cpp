#include "analysis/discrimination.hpp"

#include <ranges>

namespace logitude {
namespace {

/// From (0, 0) to (1, 1), keeping a point whenever the curve has moved far enough to be seen.
Table roc_curve(std::span<const Risk> risks, double events, double others) {
  constexpr double visible_step = 0.005;
  Table curve("roc");
  curve.add_row("").set("false_positive_rate", 0.0).set("true_positive_rate", 0.0);
  double false_positives = 0, true_positives = 0, drawn = 0;
  for (const Risk& risk : std::views::reverse(risks)) {
    false_positives += (risk.weight - risk.events) / others;
    true_positives += risk.events / events;
    const bool is_last = &risk == &risks.front();
    if (!is_last && false_positives + true_positives - drawn < visible_step) continue;
    drawn = false_positives + true_positives;
    curve.add_row("")
        .set("false_positive_rate", is_last ? 1 : false_positives)
        .set("true_positive_rate", is_last ? 1 : true_positives)
        .set("threshold", risk.probability);
  }
  return curve;
}

}  // namespace

void add_discrimination(std::span<const Risk> risks, Result& result) {
  double events = 0, others = 0, fitted_in_events = 0, fitted_in_others = 0;
  double squares = 0, concordant = 0;
  for (const Risk& risk : risks) {
    const double p = risk.probability, rest = risk.weight - risk.events;
    concordant += risk.events * (others + (rest / 2));  // A tie counts as half.
    events += risk.events;
    others += rest;
    fitted_in_events += risk.events * p;
    fitted_in_others += rest * p;
    squares += (risk.events * (1 - p) * (1 - p)) + (rest * p * p);
  }
  Summary& summary = result.summary;
  summary.set("tjur_r2", (fitted_in_events / events) - (fitted_in_others / others));
  summary.set("brier", squares / (events + others));
  summary.set("auc", concordant / (events * others));
  summary.set("mean_probability", (fitted_in_events + fitted_in_others) / (events + others));
  summary.set("lowest_probability", risks.front().probability);
  summary.set("highest_probability", risks.back().probability);
  result.figure_data.push_back(roc_curve(risks, events, others));
}

}  // namespace logitude
