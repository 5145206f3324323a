// Plots with two numeric axes, alone or in a grid.
#include <algorithm>

#include "render/figure/marks.hpp"
#include "render/figure/typesetting.hpp"

namespace logitude {
namespace {

using Kind = Trace::Kind;

constexpr double rug_height = 10;
constexpr double gutter = 14;

/// Takes the values of one plot to the page.
struct Frame {
  Spot origin;  ///< Bottom left of the data, above any rug.
  const Ruler& x;
  const Ruler& y;

  /// A value beyond an axis stops at its end.
  [[nodiscard]] Spot operator()(double across, double up) const {
    return {origin.x + std::clamp(x(across), 0.0, x.length()),
            origin.y - std::clamp(y(up), 0.0, y.length())};
  }
  [[nodiscard]] bool shows(const Datum& datum) const {
    return x.shows(datum.x) && y.shows(datum.y);
  }
};

/// The stretches of `data` that are all `is_drawn`, without points that the eye cannot part.
template <class Test>
std::vector<std::vector<const Datum*>> stretches(const Trace& trace, const Frame& frame,
                                                 const Test& is_drawn) {
  std::vector<std::vector<const Datum*>> found(1);
  Spot last;
  for (const Datum& datum : trace.data) {
    const Spot spot = frame(datum.x, datum.y);
    if (!is_drawn(datum)) {
      if (!found.back().empty()) found.emplace_back();
    } else if (found.back().empty() || std::hypot(spot.x - last.x, spot.y - last.y) > 0.7) {
      found.back().push_back(&datum);
      last = spot;
    }
  }
  if (found.back().empty()) found.pop_back();
  return found;
}

void add_band(Drawing& drawing, const Trace& trace, const Frame& frame, double opacity) {
  Shape band{.colour = colour_of(trace.series), .opacity = opacity};
  const auto has_interval = [&](const Datum& datum) {
    return !std::isnan(frame.y(datum.low)) && !std::isnan(frame.y(datum.high));
  };
  for (const auto& stretch : stretches(trace, frame, has_interval)) {
    std::vector<Spot>& outline = band.runs.emplace_back();
    for (const Datum* datum : stretch) outline.push_back(frame(datum->x, datum->low));
    std::ranges::reverse(outline);
    for (const Datum* datum : stretch) outline.push_back(frame(datum->x, datum->high));
  }
  if (!band.runs.empty()) drawing.shapes.push_back(std::move(band));
}

void add_line(Drawing& drawing, Shape line, const Trace& trace, const Frame& frame) {
  const auto is_shown = [&](const Datum& datum) { return frame.shows(datum); };
  for (const auto& stretch : stretches(trace, frame, is_shown)) {
    std::vector<Spot>& run = line.runs.emplace_back();
    for (const Datum* datum : stretch) run.push_back(frame(datum->x, datum->y));
  }
  drawing.shapes.push_back(std::move(line));
}

void add_points(Drawing& drawing, const Trace& trace, const Frame& frame) {
  for (const Datum& datum : trace.data) {
    if (!frame.shows(datum)) continue;
    if (datum.low <= datum.high) {
      drawing.shapes.push_back(segment(frame(datum.x, datum.low), frame(datum.x, datum.high),
                                       colour_of(trace.series), 1));
    }
    add_marker(drawing, trace.series, frame(datum.x, datum.y));
  }
}

void add_bars(Drawing& drawing, const Trace& trace, const Frame& frame) {
  Shape bars{.colour = colour_of(trace.series), .opacity = 0.85};
  for (const Datum& datum : trace.data) {
    const Spot from = frame(datum.low, 0);
    const Spot to = frame(datum.high, datum.y);
    // Even one row, or a single value, can be seen.
    const double top = std::min(to.y, from.y - 0.8);
    const double right = std::max(to.x - 0.4, from.x + 1.2);
    bars.runs.push_back({from, {from.x, top}, {right, top}, {right, from.y}});
  }
  drawing.shapes.push_back(std::move(bars));
}

void add_rug(Drawing& drawing, const Trace& trace, const Frame& frame, double bottom) {
  Shape rug{.colour = faint_ink, .width = 0.6};
  for (const Datum& mark : trace.data) {
    if (!frame.x.shows(mark.x)) continue;
    const double x = frame.origin.x + frame.x(mark.x);
    rug.runs.push_back({{x, bottom}, {x, bottom - 1.5 - (mark.y * (rug_height - 3.5))}});
  }
  if (!rug.runs.empty()) drawing.shapes.push_back(std::move(rug));
}

void add_axis_up(Drawing& drawing, const PlotAxis& axis, const Frame& frame) {
  const auto [left, bottom] = frame.origin;
  const double right = left + frame.x.length();
  Shape grid{.colour = grid_colour, .width = 0.5};
  Shape line = segment(frame.origin, {left, bottom - frame.y.length()});
  for (const Ruler::Tick& tick : frame.y.ticks()) {
    const double y = bottom - frame.y(tick.value);
    grid.runs.push_back({{left, y}, {right, y}});
    line.runs.push_back({{left, y}, {left - tick_length, y}});
    const TextBlock label(tick.text, Ruler::face);
    label.place(drawing, {left - tick_length - 2, y - (label.height() / 2)}, Alignment::right);
  }
  drawing.shapes.insert(drawing.shapes.end(), {grid, line});
  if (!frame.y.shows(axis.guide)) return;
  const double y = bottom - frame.y(axis.guide);
  drawing.shapes.push_back(segment({left, y}, {right, y}, guide_colour));
}

void add_traces(Drawing& drawing, const Plot& plot, const Frame& frame, double bottom) {
  const bool are_many = std::ranges::count(plot.traces, Kind::curve, &Trace::kind) > 2;
  for (const Trace& trace : plot.traces) {
    if (trace.kind == Kind::curve) add_band(drawing, trace, frame, are_many ? 0.1 : 0.17);
    if (trace.kind == Kind::bars) add_bars(drawing, trace, frame);
    if (trace.kind == Kind::rug) add_rug(drawing, trace, frame, bottom);
    if (trace.kind == Kind::reference) {
      add_line(drawing, {.colour = guide_colour, .width = 0.6, .dashes = {3, 2}}, trace, frame);
    }
  }
  for (const Trace& trace : plot.traces) {
    if (trace.kind == Kind::curve) add_line(drawing, line_of(trace.series), trace, frame);
  }
  for (const Trace& trace : plot.traces) {
    if (trace.kind == Kind::points) add_points(drawing, trace, frame);
  }
}

/// Over `own` and the other plots of its axis's family.
Extent extent_of(const Plot& own, const Scene& scene, Ruler::Direction direction) {
  const bool is_up = direction == Ruler::Direction::up;
  const PlotAxis& axis = is_up ? own.y : own.x;
  Extent extent;
  for (const Plot& plot : scene.plots) {
    const bool is_kin = !axis.family.empty() && (is_up ? plot.y : plot.x).family == axis.family;
    if (&plot != &own && !is_kin) continue;
    for (const Trace& trace : plot.traces) {
      if (trace.kind == Kind::rug) continue;
      for (const Datum& datum : trace.data) {
        extent.cover(is_up ? datum.y : datum.x, axis);
        if (is_up == (trace.kind == Kind::bars)) continue;
        extent.cover(datum.low, axis);
        extent.cover(datum.high, axis);
      }
    }
  }
  return extent;
}

bool has_rug(const Plot& plot) {
  return std::ranges::any_of(plot.traces, [](const Trace& trace) {
    return trace.kind == Kind::rug && !trace.data.empty();
  });
}

/// Plots in rows of equal cells, with one title for all their vertical axes.
class PlotGrid {
 public:
  PlotGrid(const Scene& scene, double width) : scene_(scene) {
    const std::size_t count = scene.plots.size();
    if (width > phone_width && count > 1) columns_ = count == 2 || count == 4 ? 2 : 3;
    rows_ = (count + columns_ - 1) / columns_;
    height_ = count == 1 ? std::max(0.5 * width, 170.0) : columns_ == 2 && rows_ == 1 ? 170 : 125;
    if (scene.is_square) height_ = width - 54;
    y_title_ = TextBlock(scene.plots[0].y.title, {}, height_ * static_cast<double>(rows_) + 10);
    for (const Plot& plot : scene.plots) {
      const Extent extent = extent_of(plot, scene, Ruler::Direction::up);
      ups_.emplace_back(plot.y, extent, height_, Ruler::Direction::up);
      labels_ = std::max(labels_, ups_.back().widest_label() + tick_length + 2);
    }
    left_ = figure_margin + y_title_.height() + 5;
    pitch_ = (width - left_ - figure_margin - 4 + gutter) / static_cast<double>(columns_);
  }

  void add_to(Drawing& drawing) const {
    double top = 0;
    double bottom = 0;
    for (std::size_t row = 0; row < rows_; ++row) {
      if (row > 0) drawing.height += 8;
      const std::size_t end = std::min((row + 1) * columns_, scene_.plots.size());
      bottom = add_row(drawing, row * columns_, end);
      if (row == 0) top = bottom - height_;
    }
    y_title_.place_upward(drawing, {figure_margin, (top + bottom) / 2});
    if (!shares_x_title()) return;
    const double width = drawing.width - left_ - labels_ - figure_margin;
    const TextBlock title(scene_.plots[0].x.title, {}, width);
    title.place(drawing, {left_ + labels_ + (width / 2), drawing.height}, Alignment::centre);
    drawing.height += title.height();
  }

 private:
  [[nodiscard]] bool shares_x_title() const {
    return std::ranges::all_of(
        scene_.plots, [&](const Plot& plot) { return plot.x.title == scene_.plots[0].x.title; });
  }

  /// Returns the height at which the vertical axes start.
  double add_row(Drawing& drawing, std::size_t first, std::size_t end) const {
    const double width = pitch_ - gutter - labels_;
    double heading = 0;
    for (std::size_t i = first; i < end; ++i) {
      heading = std::max(heading, TextBlock(scene_.plots[i].title, title_face, width).height());
    }
    const double top = drawing.height + heading + (heading > 0 ? 5 : 3);
    for (std::size_t i = first; i < end; ++i) {
      const Plot& plot = scene_.plots[i];
      const double left = left_ + (static_cast<double>(i - first) * pitch_) + labels_;
      const TextBlock title(plot.title, title_face, width);
      title.place(drawing, {left, top - 5 - title.height()});
      const Ruler across(plot.x, extent_of(plot, scene_, Ruler::Direction::across), width,
                         Ruler::Direction::across);
      const Frame frame{{left, top + height_}, across, ups_[i]};
      const double bottom = frame.origin.y + (has_rug(plot) ? rug_height : 0);
      add_axis_up(drawing, plot.y, frame);
      add_traces(drawing, plot, frame, bottom);
      const double below = add_axis_across(drawing, across, {left, bottom});
      const TextBlock x_title(shares_x_title() ? "" : plot.x.title, {}, width);
      x_title.place(drawing, {left + (width / 2), below}, Alignment::centre);
      drawing.height = std::max(drawing.height, below + x_title.height());
    }
    return top + height_;
  }

  const Scene& scene_;
  std::size_t columns_ = 1;
  std::size_t rows_ = 1;
  double height_ = 0;  // Of each plot's data.
  double labels_ = 0;  // The width of the ticks and their labels.
  double left_ = 0;
  double pitch_ = 0;
  TextBlock y_title_;
  std::vector<Ruler> ups_;
};

}  // namespace

void add_plots(Drawing& drawing, const Scene& scene) {
  PlotGrid(scene, drawing.width).add_to(drawing);
}

}  // namespace logitude
