#include "logitude/convert.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/conversion_tables.hpp"
#include "base/limits.hpp"
#include "base/message.hpp"
#include "report/conversion_sentences.hpp"

namespace logitude {
namespace {

/// One of the options that can hold the values to convert.
struct Given {
  std::string_view option_name;
  std::string_view column;
  std::vector<double> ConvertOptions::* values;
};

constexpr auto inputs = std::to_array<Given>({
    {"probability", "probability", &ConvertOptions::probability},
    {"odds", "odds", &ConvertOptions::odds},
    {"log-odds", "log_odds", &ConvertOptions::log_odds},
    {"odds-ratio", "odds_ratio", &ConvertOptions::odds_ratio},
    {"log-odds-ratio", "log_odds_ratio", &ConvertOptions::log_odds_ratio},
    {"risk-ratio", "risk_ratio", &ConvertOptions::risk_ratio},
    {"difference", "difference", &ConvertOptions::difference},
    {"slope", "slope", &ConvertOptions::slope},
});

const Given& only_input(const ConvertOptions& options) {
  std::vector<std::string> all, used;
  const Given* found = nullptr;
  for (const Given& input : inputs) {
    all.push_back(option(input.option_name));
    if ((options.*input.values).empty()) continue;
    used.push_back(all.back());
    found = &input;
  }
  if (found == nullptr) {
    throw RequestError{say("There is nothing to convert. Give one of {}.", listed(all, "or"))};
  }
  if (used.size() > 1) {
    throw RequestError{say("Convert one thing at a time, not {} together.", listed(used))};
  }
  return *found;
}

std::string in_words(const Feasible& feasible) {
  if (std::isinf(feasible.low)) return "a number";
  if (std::isinf(feasible.high)) return say("{:.6g} or more", feasible.low);
  return say("from {:.6g} to {:.6g}", feasible.low, feasible.high);
}

/// Offers 0.05 to someone who typed 5 for five per cent.
std::string percent_advice(std::string_view name, double value, const Feasible& feasible) {
  if (std::abs(value) < 1 || feasible.high > 1 || !feasible.contains(value / 100)) return "";
  return say(" For {} in 100, use {}.", number_text(value), option(name, number_text(value / 100)));
}

void require_feasible(std::string_view name, double value, const Feasible& feasible,
                      std::string_view where = {}) {
  if (feasible.contains(value)) return;
  throw RequestError{say("{} is impossible{}: it must be {}.{}", option(name, number_text(value)),
                         where, in_words(feasible), percent_advice(name, value, feasible))};
}

void check_interval(const ConvertOptions& options, const Given& given, const Feasible& anywhere) {
  if (options.interval.empty()) return;
  if (options.interval.size() != 2) {
    throw RequestError{
        say("{} takes two numbers, the low limit and the high.", option("interval"))};
  }
  const std::vector<double>& values = options.*given.values;
  const double low = options.interval[0], high = options.interval[1];
  const std::string typed = option("interval", say("{},{}", number_text(low), number_text(high)));
  if (values.size() > 1) {
    throw RequestError{say("{} belongs to one value, but {} has {}.", typed,
                           option(given.option_name), values.size())};
  }
  if (low > values[0] || values[0] > high) {
    throw RequestError{
        say("{} does not contain {}. Give the lower limit first, and both on the "
            "scale of the value.",
            typed, option(given.option_name, number_text(values[0])))};
  }
  if (!anywhere.contains(low) || !anywhere.contains(high)) {
    throw RequestError{say("{} is impossible: each limit must be {}.", typed, in_words(anywhere))};
  }
}

Result convert_chances(const ConvertOptions& options, const Given& given,
                       const ChanceScale& scale) {
  if (!options.baseline.empty()) {
    throw RequestError{say("{} is for an effect, such as {}, and has no meaning with {}.",
                           option("baseline"), option("odds-ratio"), option(given.option_name))};
  }
  const std::vector<double>& values = options.*given.values;
  for (const double value : values) require_feasible(given.option_name, value, scale.feasible);
  check_interval(options, given, scale.feasible);

  Result result{.verb = Verb::convert, .tables = {chance_table(scale, values, options.interval)}};
  result.figure_data = {logistic_curve(result.tables[0])};
  return result;
}

void check_baselines(const ConvertOptions& options, const Given& given) {
  if (options.baseline.empty()) {
    throw RequestError{
        say("What {} means depends on the probability without the effect. Give one "
            "or several, as in {}.",
            option(given.option_name), option("baseline", "0.05,0.2,0.5"))};
  }
  for (const double baseline : options.baseline) {
    if (baseline > 0 && baseline < 1) continue;
    throw RequestError{say("{} is impossible: it must be a probability above 0 and below 1.{}",
                           option("baseline", number_text(baseline)),
                           percent_advice("baseline", baseline, {0, 1}))};
  }
}

Result convert_shifts(const ConvertOptions& options, const Given& given,
                      const ShiftMeasure& measure) {
  check_baselines(options, given);
  const std::vector<double>& values = options.*given.values;
  std::vector<std::string> cut_short;
  for (const double baseline : options.baseline) {
    const Feasible feasible = measure.feasible(baseline);
    const std::string where = say(" at a baseline of {}", number_text(baseline));
    for (const double value : values) require_feasible(given.option_name, value, feasible, where);
    if (!std::ranges::all_of(options.interval, [&](double x) { return feasible.contains(x); })) {
      cut_short.push_back(number_text(baseline));
    }
  }
  check_interval(options, given, {measure.feasible(1).low, measure.feasible(0).high});

  Result result{.verb = Verb::convert,
                .tables = {shift_table(measure, values, options.baseline, options.interval)}};
  result.figure_data = baseline_curves(result.tables[0], measure, options.interval);
  if (!cut_short.empty()) {
    result.notes.push_back(
        {"interval_cut",
         say("At a baseline of {}, the published interval would take the probability past 0 or 1, "
             "so the converted intervals stop there.",
             listed(cut_short, "or")),
         true});
  }
  return result;
}

}  // namespace

Result convert(const ConvertOptions& options) {
  const Given& given = only_input(options);
  const std::size_t rows =
      (options.*given.values).size() * std::max<std::size_t>(options.baseline.size(), 1);
  if (rows > limits::grid_cells) {
    throw RequestError{say("That is {} conversions, and the limit is {}. Give fewer values.",
                           with_commas(static_cast<double>(rows)),
                           with_commas(limits::grid_cells))};
  }
  const auto scale = std::ranges::find(chance_scales(), given.column, &ChanceScale::name);
  const auto measure = std::ranges::find(shift_measures(), given.column, &ShiftMeasure::name);
  Result result = scale != chance_scales().end() ? convert_chances(options, given, *scale)
                                                 : convert_shifts(options, given, *measure);
  result.sentences = conversion_sentences(result.tables[0], given.column);
  return result;
}

}  // namespace logitude
