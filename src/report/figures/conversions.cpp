#include <cmath>

#include "analysis/figure_data.hpp"
#include "base/message.hpp"
#include "report/figures/scenes.hpp"

namespace logitude {
namespace {

/// One column of a table, as an axis has it.
struct Reading {
  std::string column;
  double factor = 1;
};

Datum datum_of(const Table& table, std::size_t row, const Reading& x, const Reading& y) {
  return {x.factor * table.number(row, x.column), y.factor * table.number(row, y.column),
          y.factor * table.number(row, y.column + "_low"),
          y.factor * table.number(row, y.column + "_high")};
}

bool is_in_points(std::string_view measure) {
  return measure == "difference" || measure == "slope";
}

/// A curve for each value that is held fixed, marked at the baselines that were asked for.
Scene baseline_scene(const Table& curves, const Reading& y, PlotAxis axis, const Wording& words) {
  const Reading x{"baseline", 100};
  const std::string held = curves.text(0, "held");
  Scene scene{.legend_title =
                  heading_of(held) + (is_in_points(held) ? " (percentage points)" : "")};
  Plot plot{.x = {.title = "Baseline probability (%)", .low = 0, .high = 100},
            .y = std::move(axis)};
  const Table& asked = words.result().tables.front();
  for (std::size_t row = 0; row < curves.size(); ++row) {
    const auto series = static_cast<std::size_t>(curves.number(row, "curve")) - 1;
    trace_in(plot, Trace::Kind::curve, series).data.push_back(datum_of(curves, row, x, y));
    if (series < scene.legend.size()) continue;
    const double value = curves.number(row, held);
    scene.legend.resize(series + 1);
    scene.legend.back() = typeset(say("{:.4g}", is_in_points(held) ? 100 * value : value));
    for (std::size_t i = 0; i < asked.size(); ++i) {
      if (std::abs(asked.number(i, held) - value) > 1e-9 * std::abs(value)) continue;
      const Datum mark = datum_of(asked, i, x, y);
      trace_in(plot, Trace::Kind::points, series).data.push_back({mark.x, mark.y});
    }
  }
  scene.plots = {std::move(plot)};
  return scene;
}

}  // namespace

Scene effect_by_baseline_scene(const Table& curves, const Wording& words) {
  // A coefficient's counterpart is a slope, and a ratio's is a difference.
  const bool is_slope = curves.text(0, "held") == "log_odds_ratio";
  const std::string title = is_slope ? "Slope of the probability (percentage\u00a0points per unit)"
                                     : "Change in probability (percentage\u00a0points)";
  Scene scene = baseline_scene(curves, {is_slope ? "slope" : "difference", 100},
                               {.title = title, .guide = 0}, words);
  scene.caption =
      "What one odds ratio does to the probability depends on where the probability starts. "
      "Markers are at the baselines that were given.";
  return scene;
}

Scene ratio_by_baseline_scene(const Table& curves, const Wording& words) {
  PlotAxis axis{
      .title = "Odds ratio (log\u00a0scale)", .kind = PlotAxis::Kind::logarithmic, .guide = 1};
  // The curves run off to infinity at the ends, which would flatten all that is between them.
  std::vector<double> logs;
  for (const double ratio : curves["odds_ratio"]) {
    if (ratio > 0 && std::isfinite(ratio)) logs.push_back(std::log(ratio));
  }
  std::ranges::sort(logs);
  if (!logs.empty()) {
    double low = std::min(logs[logs.size() / 12], 0.0);
    double high = std::max(logs[logs.size() - 1 - (logs.size() / 12)], 0.0);
    for (const double asked : words.result().tables.front()["odds_ratio"]) {
      if (!std::isfinite(std::log(asked))) continue;
      low = std::min(low, std::log(asked));
      high = std::max(high, std::log(asked));
    }
    axis.low = std::exp(1.25 * low);
    axis.high = std::exp(1.25 * high);
  }
  Scene scene = baseline_scene(curves, {"odds_ratio"}, axis, words);
  scene.caption =
      "The odds ratio that gives one effect on the probability depends on where the probability "
      "starts. Markers are at the baselines that were given.";
  return scene;
}

Scene logistic_scene(const Table& curve, const Wording& words) {
  const Reading x{"log_odds"};
  const Reading y{"probability", 100};
  const Table& asked = words.result().tables.front();
  Plot plot{.x = {.title = "Log odds",
                  .low = curve.number(0, x.column),
                  .high = curve.number(curve.size() - 1, x.column)},
            .y = {.title = "Probability (%)", .low = 0, .high = 100}};
  for (std::size_t row = 0; row < curve.size(); ++row) {
    trace_in(plot, Trace::Kind::curve).data.push_back(datum_of(curve, row, x, y));
  }
  for (std::size_t row = 0; row < asked.size(); ++row) {
    trace_in(plot, Trace::Kind::points).data.push_back(datum_of(asked, row, x, y));
  }
  return {.caption = "The probability against the log odds, marked at the values that were given.",
          .plots = {std::move(plot)}};
}

Scene response_scene(const Table& /*table*/, const Wording& /*words*/) {
  const Table curves = response_curves();
  Scene scene{
      .caption =
          "The logit, probit and linear response functions, scaled to have the same slope where "
          "the probability is one half.",
      .legend = {"Logit", "Probit", "Linear probability model"}};
  Plot plot{.x = {.title = "Linear index, on the logit's scale",
                  .low = curves["index"].front(),
                  .high = curves["index"].back()},
            .y = {.title = "Probability (%)", .low = -12.5, .high = 112.5}};
  for (const double bound : {0.0, 100.0}) {
    plot.traces.push_back({Trace::Kind::reference, 0, {{plot.x.low, bound}, {plot.x.high, bound}}});
  }
  std::size_t series = 0;
  for (const char* model : {"logit", "probit", "lpm"}) {
    Trace& trace = trace_in(plot, Trace::Kind::curve, series++);
    for (std::size_t row = 0; row < curves.size(); ++row) {
      trace.data.push_back(datum_of(curves, row, {"index"}, {model, 100}));
    }
  }
  scene.plots = {std::move(plot)};
  return scene;
}

}  // namespace logitude
