#pragma once

#include <span>
#include <string_view>

// One chance on three scales, and one effect in five measures. Every formula keeps its relative
// accuracy in both tails, and for effects close to none.
namespace logitude {

struct Chance {
  double probability = 0;
  double odds = 0;
  double log_odds = 0;
};

/// A move from a baseline probability, which is strictly between 0 and 1.
struct Shift {
  double probability = 0;  ///< Where it arrives.
  double difference = 0;
  double risk_ratio = 1;
  double odds_ratio = 1;
  double log_odds_ratio = 0;
  double slope = 0;  ///< Of a logistic curve with that log odds ratio for a unit, at the baseline.
};

/// The values that a scale or a measure can take, both ends included.
struct Feasible {
  double low = 0;
  double high = 0;

  /// Forgives the rounding in a computed end: 0.1 is a possible difference from 0.9.
  [[nodiscard]] bool contains(double value) const;
};

struct ChanceScale {
  std::string_view name;  ///< Of its column.
  double Chance::* value;
  Feasible feasible;
  Chance (*convert)(double given);
};

struct ShiftMeasure {
  std::string_view name;  ///< Of its column.
  double Shift::* value;
  Feasible (*feasible)(double baseline);
  Shift (*compute)(double value, double baseline);

  /// `given`, which must be feasible, in every measure. It keeps its own exact value.
  [[nodiscard]] Shift convert(double given, double baseline) const;
};

std::span<const ChanceScale> chance_scales();
std::span<const ShiftMeasure> shift_measures();

}  // namespace logitude
