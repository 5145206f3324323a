#include "analysis/conversion_tables.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace logitude {
namespace {

constexpr std::size_t most_curves = 8;
constexpr std::size_t curve_steps = 200;

/// Sets one column from the conversions of a value and, if there are three, of its limits.
template <class Converted>
void set_column(Table& table, std::string_view name, double Converted::* value,
                const std::vector<Converted>& converted) {
  table.set(name, converted[0].*value);
  if (converted.size() == 1) return;
  table.set(std::string(name) + "_low", converted[1].*value);
  table.set(std::string(name) + "_high", converted[2].*value);
}

std::vector<double> with_limits(double value, PublishedInterval interval) {
  if (interval.empty()) return {value};
  return {value, interval[0], interval[1]};
}

bool add_shift(Table& table, const ShiftMeasure& measure, double value, double baseline,
               PublishedInterval interval) {
  const Feasible feasible = measure.feasible(baseline);
  if (!feasible.contains(value)) return false;
  std::vector<Shift> shifts;
  for (const double each : with_limits(value, interval)) {
    const double possible =
        feasible.contains(each) ? each : std::clamp(each, feasible.low, feasible.high);
    // What was published stands as it was, even where this baseline cannot bear it.
    shifts.emplace_back(measure.convert(possible, baseline)).*measure.value = each;
  }
  table.add_row("").set("baseline", baseline);
  set_column(table, "probability", &Shift::probability, shifts);
  for (const ShiftMeasure& each : shift_measures())
    set_column(table, each.name, each.value, shifts);
  return true;
}

const ShiftMeasure& measure_named(std::string_view name) {
  return *std::ranges::find(shift_measures(), name, &ShiftMeasure::name);
}

/// A curve for each of the first few distinct values that `held` has in `conversions`.
Table curves(std::string name, const Table& conversions, const ShiftMeasure& held,
             PublishedInterval interval) {
  Table table(std::move(name));
  std::vector<double> values;
  for (const double value : conversions[held.name]) {
    const auto is_same = [value](double other) {
      return std::abs(value - other) <= 1e-12 * std::abs(value);
    };
    if (!std::isfinite(value) || std::ranges::any_of(values, is_same)) continue;
    values.push_back(value);
    for (std::size_t step = 1; step < curve_steps; ++step) {
      if (!add_shift(table, held, value, static_cast<double>(step) / curve_steps, interval))
        continue;
      table.set("curve", static_cast<double>(values.size())).set("held", std::string(held.name));
    }
    if (values.size() == most_curves) break;
  }
  return table;
}

void add_chances(Table& table, const ChanceScale& scale, std::span<const double> values,
                 PublishedInterval interval) {
  for (const double value : values) {
    std::vector<Chance> chances;
    for (const double each : with_limits(value, interval)) chances.push_back(scale.convert(each));
    table.add_row("");
    for (const ChanceScale& each : chance_scales())
      set_column(table, each.name, each.value, chances);
  }
}

}  // namespace

Table chance_table(const ChanceScale& scale, std::span<const double> values,
                   PublishedInterval interval) {
  Table table("conversions");
  add_chances(table, scale, values, interval);
  return table;
}

Table shift_table(const ShiftMeasure& measure, std::span<const double> values,
                  std::span<const double> baselines, PublishedInterval interval) {
  Table table("conversions");
  for (const double value : values) {
    for (const double baseline : baselines) add_shift(table, measure, value, baseline, interval);
  }
  return table;
}

Table logistic_curve(const Table& conversions) {
  double reach = 5;
  for (const double log_odds : conversions["log_odds"]) {
    if (std::isfinite(log_odds)) reach = std::max(reach, std::abs(log_odds));
  }
  std::vector<double> values;
  for (std::size_t step = 0; step <= curve_steps; ++step) {
    values.push_back(std::lerp(-reach, reach, static_cast<double>(step) / curve_steps));
  }
  Table table("logistic_curve");
  add_chances(table, *std::ranges::find(chance_scales(), "log_odds", &ChanceScale::name), values,
              {});
  return table;
}

std::vector<Table> baseline_curves(const Table& conversions, const ShiftMeasure& given,
                                   PublishedInterval interval) {
  if (given.name.ends_with("odds_ratio")) {
    return {curves("effect_by_baseline", conversions, given, interval),
            curves("odds_ratio_by_baseline", conversions, measure_named("slope"), {})};
  }
  return {curves("odds_ratio_by_baseline", conversions, given, interval),
          curves("effect_by_baseline", conversions, measure_named("odds_ratio"), {})};
}

}  // namespace logitude
