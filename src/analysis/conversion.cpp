#include "analysis/conversion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/missing.hpp"

namespace logitude {
namespace {

constexpr double epsilon = std::numeric_limits<double>::epsilon();

Chance from_probability(double p) {
  // Near one half the odds are near 1, and their logarithm would keep few digits.
  const double odds = p / (1 - p);
  return {p, odds, p < 0.25 ? std::log(odds) : std::log1p(((2 * p) - 1) / (1 - p))};
}

Chance from_odds(double odds) {
  return {std::isinf(odds) ? 1 : odds / (1 + odds), odds, std::log(odds)};
}

Chance from_log_odds(double log_odds) {
  const double odds = std::exp(log_odds);
  return {from_odds(odds).probability, odds, log_odds};
}

Shift from_log_odds_ratio(double log_ratio, double p) {
  const double q = 1 - p;
  // Both the ratio and 1 are divided by the larger of them, so that nothing overflows.
  const double smaller = std::exp(-std::abs(log_ratio));
  const double after = log_ratio > 0 ? 1 : smaller;
  const double total = (p * after) + (q * (log_ratio > 0 ? smaller : 1));
  const double gap = std::copysign(std::expm1(-std::abs(log_ratio)), log_ratio);
  return {.probability = p * after / total,
          .difference = p / total * q * gap,
          .risk_ratio = after / total,
          .odds_ratio = std::exp(log_ratio),
          .log_odds_ratio = log_ratio,
          .slope = log_ratio * p * q};
}

Shift from_odds_ratio(double ratio, double p) { return from_log_odds_ratio(std::log(ratio), p); }

Shift from_slope(double slope, double p) { return from_log_odds_ratio(slope / (p * (1 - p)), p); }

/// The odds ratio is the risk ratio of the event over that of its absence.
Shift completed(Shift shift, double log_risk_ratio, double p) {
  const double q = 1 - p;
  const bool is_certain = shift.difference > 0 && q - shift.difference <= epsilon;
  if (is_certain) shift.probability = 1;
  shift.log_odds_ratio = is_certain ? infinity : log_risk_ratio - std::log1p(-shift.difference / q);
  shift.odds_ratio = std::exp(shift.log_odds_ratio);
  shift.slope = shift.log_odds_ratio * p * q;
  return shift;
}

Shift from_risk_ratio(double ratio, double p) {
  return completed({ratio * p, (ratio - 1) * p, ratio}, std::log(ratio), p);
}

Shift from_difference(double difference, double p) {
  const double ratio = (p + difference) / p;
  return completed({p + difference, difference, ratio},
                   ratio < 0.5 ? std::log(ratio) : std::log1p(difference / p), p);
}

Feasible any_number(double /*baseline*/) { return {-infinity, infinity}; }

constexpr auto scales = std::to_array<ChanceScale>({
    {"probability", &Chance::probability, {0, 1}, from_probability},
    {"odds", &Chance::odds, {0, infinity}, from_odds},
    {"log_odds", &Chance::log_odds, {-infinity, infinity}, from_log_odds},
});

constexpr auto measures = std::to_array<ShiftMeasure>({
    {"difference", &Shift::difference, [](double p) { return Feasible{-p, 1 - p}; },
     from_difference},
    {"risk_ratio", &Shift::risk_ratio, [](double p) { return Feasible{0, 1 / p}; },
     from_risk_ratio},
    {"odds_ratio", &Shift::odds_ratio, [](double) { return Feasible{0, infinity}; },
     from_odds_ratio},
    {"log_odds_ratio", &Shift::log_odds_ratio, any_number, from_log_odds_ratio},
    {"slope", &Shift::slope, any_number, from_slope},
});

}  // namespace

bool Feasible::contains(double value) const {
  const double rounding = high == 1 ? 0 : epsilon * std::max(1.0, high);
  return value >= low && value <= high + rounding;
}

Shift ShiftMeasure::convert(double given, double baseline) const {
  Shift shift = compute(given, baseline);
  shift.*value = given;
  return shift;
}

std::span<const ChanceScale> chance_scales() { return scales; }
std::span<const ShiftMeasure> shift_measures() { return measures; }

}  // namespace logitude
