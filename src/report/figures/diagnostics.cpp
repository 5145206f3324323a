#include <cmath>

#include "base/message.hpp"
#include "report/figures/scenes.hpp"
#include "report/grids.hpp"

namespace logitude {
namespace {

Trace diagonal(double low, double high) {
  return {.kind = Trace::Kind::reference, .data = {{low, low}, {high, high}}};
}

}  // namespace

Scene calibration_scene(const Table& calibration, const Wording& words) {
  Trace groups{.kind = Trace::Kind::points};
  double low = infinity;
  double high = -infinity;
  for (std::size_t row = 0; row < calibration.size(); ++row) {
    const auto percent = [&](const char* name) { return 100 * calibration.number(row, name); };
    groups.data.push_back({percent("predicted"), percent("observed"), percent("observed_low"),
                           percent("observed_high")});
    for (const char* name : {"predicted", "observed", "observed_low", "observed_high"}) {
      low = std::fmin(low, percent(name));
      high = std::fmax(high, percent(name));
    }
  }
  // Both axes have one range, so that agreement is the diagonal.
  const double margin = high > low ? (high - low) / 20 : 1;
  low = low < 0 ? low - margin : std::max(low - margin, 0.0);
  high = high > 100 ? high + margin : std::min(high + margin, 100.0);
  const PlotAxis x{
      .title = say("Predicted probability of {} (%)", words.event()), .low = low, .high = high};
  const PlotAxis y{.title = "Observed share (%)", .low = low, .high = high};
  return {.caption = say("The observed share of {} against its predicted probability, in groups "
                         "of rows with similar predictions. Whiskers are {}s, and a "
                         "well-calibrated model lies along the diagonal.",
                         words.event(), words.interval_name()),
          .plots = {{.x = x, .y = y, .traces = {diagonal(low, high), groups}}},
          .is_square = true};
}

Scene roc_scene(const Table& roc, const Wording& words) {
  Trace curve;
  for (std::size_t row = 0; row < roc.size(); ++row) {
    curve.data.push_back({100 * roc.number(row, "false_positive_rate"),
                          100 * roc.number(row, "true_positive_rate")});
  }
  const std::string area = summary_cell("auc", words.result().summary["auc"], words.digits()).text;
  return {.caption = say("The ROC curve for {}, on the rows that the model was fitted to. The "
                         "diagonal is what guessing would do.",
                         words.event()),
          .plots = {{.title = area.empty() ? "" : "Area under the curve: " + area,
                     .x = {.title = "False positive rate (%)", .low = 0, .high = 100},
                     .y = {.title = "True positive rate (%)", .low = 0, .high = 100},
                     .traces = {diagonal(0, 100), curve}}},
          .is_square = true};
}

}  // namespace logitude
