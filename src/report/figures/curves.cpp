#include <cmath>
#include <map>
#include <optional>
#include <set>

#include "base/limits.hpp"
#include "base/message.hpp"
#include "data/calendar.hpp"
#include "report/figures/scenes.hpp"

namespace logitude {
namespace {

/// With fewer values than this, a curve also marks them, since only they were estimated.
constexpr std::size_t many_values = 10;

/// Dates are shown as text. Other text has no place on an axis.
std::optional<double> coordinate_of(const Value& value) {
  if (const auto* number = std::get_if<double>(&value)) return *number;
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr ? parse_iso_date(*text) : std::nullopt;
}

Trace rug_of(const std::string& variable, const Wording& words) {
  Trace rug{.kind = Trace::Kind::rug};
  const Table* marks = figure_table(words.result(), "rug");
  double most = 0;
  for (std::size_t row = 0; marks != nullptr && row < marks->size(); ++row) {
    if (marks->text(row, "term") != variable) continue;
    rug.data.push_back({marks->number(row, "value"), marks->number(row, "weight")});
    most = std::max(most, rug.data.back().y);
  }
  for (Datum& mark : rug.data) mark.y /= most;
  return rug;
}

/// The position, among the settings of each row, of the variable that has the most values.
std::optional<std::size_t> running_setting(const Table& table, const Wording& words) {
  const std::vector<Setting> first = settings_of(table.estimand(0));
  std::vector<std::set<std::optional<double>>> values(first.size());
  for (std::size_t row = 0; row < table.size(); ++row) {
    const std::vector<Setting> settings = settings_of(table.estimand(row));
    for (std::size_t i = 0; i < first.size(); ++i)
      values[i].insert(coordinate_of(settings[i].value));
  }
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < first.size(); ++i) {
    // Only a continuous variable has a rug. A few numbers may be the codes of a factor.
    const std::size_t needed = rug_of(first[i].variable, words).data.empty() ? many_values : 3;
    if (values[i].contains(std::nullopt) || values[i].size() < needed) continue;
    if (!best || values[i].size() > values[*best].size()) best = i;
  }
  return best;
}

Plot plot_along(const Setting& along, const Estimand& estimand, const Wording& words) {
  const bool is_date = std::holds_alternative<std::string>(along.value);
  return {.x = {.title = words.full_name(along.variable),
                .kind = is_date ? PlotAxis::Kind::dates : PlotAxis::Kind::linear},
          .y = axis_for(estimand, words),
          .traces = {rug_of(along.variable, words)}};
}

void add_point(Plot& plot, std::size_t series, const Setting& along, const Table& table,
               std::size_t row) {
  const double factor = axis_factor(table.estimand(row));
  trace_in(plot, Trace::Kind::curve, series)
      .data.push_back({*coordinate_of(along.value), factor * table.number(row, "estimate"),
                       factor * table.number(row, "ci_low"),
                       factor * table.number(row, "ci_high")});
}

/// Puts each curve in order, and ends the axis where they do.
void complete(Plot& plot) {
  std::vector<Trace> marked;
  for (Trace& trace : plot.traces) {
    if (trace.kind != Trace::Kind::curve) continue;
    std::ranges::sort(trace.data, {}, &Datum::x);
    plot.x.low = std::fmin(plot.x.low, trace.data.front().x);
    plot.x.high = std::fmax(plot.x.high, trace.data.back().x);
    if (trace.data.size() >= many_values) continue;
    marked.push_back({Trace::Kind::points, trace.series});
    for (const Datum& datum : trace.data) marked.back().data.push_back({datum.x, datum.y});
  }
  plot.traces.insert(plot.traces.end(), marked.begin(), marked.end());
}

void complete(Scene& scene, const std::string& caption, const Wording& words) {
  for (Plot& plot : scene.plots) complete(plot);
  if (scene.legend.size() == 1) scene.legend.clear();
  const bool has_rug = !scene.plots.front().traces.front().data.empty();
  scene.caption = say("{} Bands are pointwise {}s.{}", caption, words.interval_name(),
                      has_rug ? " The marks along the bottom show where the rows lie." : "");
}

/// Which plot and which line a row is on.
struct Place {
  std::vector<std::string> plot;
  std::vector<Setting> line;
};

Place place_of(const Table& table, std::size_t row, std::size_t along, const Wording& words) {
  const Estimand& estimand = table.estimand(row);
  Place place{{subject_of(table, row, words)}, settings_of(estimand)};
  place.line.erase(place.line.begin() + static_cast<std::ptrdiff_t>(along));
  if (words.result().models.size() > 1) {
    place.line.push_back({"model", model_label(estimand.model, words)});
  }
  if (!estimand.outcome.empty() && place.line.empty()) {
    place.line.push_back({outcome_text(words.model()), estimand.outcome});
  } else if (!estimand.outcome.empty()) {
    place.plot.push_back(words.event(estimand));
  }
  return place;
}

/// Moves settings from the lines to the plots until those left differ, and are few enough.
void simplify(std::vector<Place>& places, const Wording& words) {
  const auto move_to_plots = [&](std::size_t setting) {
    for (Place& place : places) {
      place.plot.push_back(words.settings({&place.line[setting], 1}));
      place.line.erase(place.line.begin() + static_cast<std::ptrdiff_t>(setting));
    }
  };
  for (std::size_t i = places[0].line.size(); i-- > 0;) {
    const auto is_same = [&](const Place& place) { return place.line[i] == places[0].line[i]; };
    if (std::ranges::all_of(places, is_same)) move_to_plots(i);
  }
  for (;; move_to_plots(0)) {
    std::set<std::string> lines;
    for (const Place& place : places) lines.insert(words.settings(place.line));
    if (lines.size() <= Scene::most_series) return;
  }
}

}  // namespace

bool runs_along_a_variable(const Table& table, const Wording& words) {
  return running_setting(table, words).has_value();
}

Scene curves_scene(const Table& table, const Wording& words) {
  const std::size_t along = *running_setting(table, words);
  std::vector<Place> places;
  for (std::size_t row = 0; row < table.size(); ++row) {
    places.push_back(place_of(table, row, along, words));
  }
  simplify(places, words);

  Scene scene;
  const bool has_one_key = places[0].line.size() == 1;
  if (has_one_key) scene.legend_title = words.name(places[0].line[0].variable);
  std::vector<std::string> titles;
  for (std::size_t row = 0; row < table.size(); ++row) {
    const Estimand& estimand = table.estimand(row);
    auto& [heading, line] = places[row];
    const Setting x = settings_of(estimand)[along];
    std::erase(heading, "");
    const std::size_t plot = position_in(titles, joined(heading, "; "));
    if (plot == scene.plots.size()) {
      require_legible(plot + 1, limits::figure_plots, "panels");
      scene.plots.push_back(plot_along(x, estimand, words));
      scene.plots.back().title = titles.back();
    }
    const std::string label = has_one_key ? value_text(line[0].value) : words.settings(line);
    add_point(scene.plots[plot], position_in(scene.legend, label), x, table, row);
  }
  complete(scene, caption_for(table.estimand(0), words), words);
  return scene;
}

Scene fitted_curves_scene(const Table& curves, const Wording& words) {
  const std::vector<std::string>& outcomes = words.model().outcomes;
  const bool is_crowded = outcomes.size() > Scene::most_series;
  Scene scene{.legend_title = words.name(outcome_text(words.model()))};
  std::vector<std::pair<std::string, std::string>> plots;
  for (std::size_t row = 0; row < curves.size(); ++row) {
    const Estimand& estimand = curves.estimand(row);
    const Setting& x = estimand.at.front();
    const std::size_t plot = position_in(plots, {x.variable, is_crowded ? estimand.outcome : ""});
    if (plot == scene.plots.size()) {
      require_legible(plot + 1, limits::figure_plots, "panels");
      scene.plots.push_back(plot_along(x, estimand, words));
      if (is_crowded) scene.plots.back().title = words.event(estimand);
    }
    const std::size_t series = is_crowded ? 0 : position_in(scene.legend, estimand.outcome);
    add_point(scene.plots[plot], series, x, curves, row);
  }
  Estimand overall = curves.estimand(0);
  overall.at.clear();
  std::string caption = caption_for(overall, words);
  caption.insert(caption.size() - 1, " but for the one on the axis");
  complete(scene, caption, words);
  return scene;
}

Scene spread_scene(const Table& spread, const Wording& words) {
  const FitOptions& options = words.model().options;
  const bool is_weighted = !options.weights.empty() || !options.frequency.empty() ||
                           options.prevalence || is_grouped(words.model());
  Scene scene{.caption = caption_for(spread.estimand(0), words)};
  std::vector<std::string> titles;
  for (std::size_t row = 0; row < spread.size(); ++row) {
    const Estimand& estimand = spread.estimand(row);
    std::vector<std::string> heading{subject_of(spread, row, words),
                                     estimand.outcome.empty() ? "" : words.event(estimand),
                                     words.settings(settings_of(estimand))};
    std::erase(heading, "");
    const std::size_t plot = position_in(titles, joined(heading, "; "));
    if (plot == scene.plots.size()) {
      require_legible(plot + 1, limits::figure_plots, "panels");
      scene.plots.push_back({.title = titles.back(),
                             .x = axis_for(estimand, words),
                             .y = {.title = is_weighted ? "Rows (unweighted)" : "Rows", .low = 0}});
      scene.plots.back().x.guide = missing;
    }
    const double low = axis_factor(estimand) * spread.number(row, "low");
    const double high = axis_factor(estimand) * spread.number(row, "high");
    trace_in(scene.plots[plot], Trace::Kind::bars)
        .data.push_back({(low + high) / 2, spread.number(row, "rows"), low, high});
  }
  return scene;
}

}  // namespace logitude
