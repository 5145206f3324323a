// Plots whose rows have labels.
#include <algorithm>
#include <set>
#include <span>

#include "render/figure/marks.hpp"
#include "render/figure/typesetting.hpp"

namespace logitude {
namespace {

constexpr double indentation = 9;
constexpr double gutter = 16;
constexpr Face numbers_face{.size = 8};
constexpr Face faint_face{.size = 8, .colour = faint_ink};

struct Row {
  TextBlock label;
  double indent = 0;
  std::set<std::size_t> series;  ///< Those that have an estimate here. A heading has none.
  double top = 0;
  double height = 0;
};

class ForestRows {
 public:
  /// `pitch` parts the estimates of one row.
  ForestRows(const Scene& scene, double widest_label, double top, double pitch)
      : rows_(scene.rows.size()), pitch_(pitch), top_(top), bottom_(top) {
    for (const Plot& plot : scene.plots) {
      for (const Trace& trace : plot.traces) {
        for (const Datum& datum : trace.data) {
          rows_[static_cast<std::size_t>(datum.y)].series.insert(trace.series);
        }
      }
    }
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      Row& row = rows_[i];
      const bool is_outermost = scene.rows[i].indent == 0;
      const bool follows_part = i > 0 && scene.rows[i - 1].indent > scene.rows[i].indent;
      if (i > 0 && (row.series.empty() || follows_part)) bottom_ += 4;
      row.indent = indentation * scene.rows[i].indent;
      row.label = TextBlock(scene.rows[i].shown(), {.is_bold = row.series.empty() && is_outermost},
                            widest_label - row.indent);
      const double marks = pitch * static_cast<double>(row.series.size());
      row.top = bottom_;
      row.height = std::max(row.label.height() + 3, row.series.size() > 1 ? marks + 6 : 0);
      bottom_ += row.height;
      width_ = std::max(width_, row.indent + row.label.width());
    }
    bottom_ += 3;
  }

  [[nodiscard]] double width() const { return width_; }
  [[nodiscard]] double top() const { return top_; }
  [[nodiscard]] double bottom() const { return bottom_; }

  [[nodiscard]] double height_of(const Datum& datum, std::size_t series) const {
    const Row& row = rows_[static_cast<std::size_t>(datum.y)];
    const auto place =
        static_cast<double>(std::distance(row.series.begin(), row.series.find(series)));
    const auto count = static_cast<double>(row.series.size());
    return row.top + (row.height / 2) + (pitch_ * (place - ((count - 1) / 2)));
  }

  /// Every other row is shaded, to lead the eye from its label.
  void add_to(Drawing& drawing) const {
    Shape stripes{.colour = 0xf4f4f4};
    bool is_shaded = false;
    for (const Row& row : rows_) {
      row.label.place(
          drawing, {figure_margin + row.indent, row.top + ((row.height - row.label.height()) / 2)});
      is_shaded = !row.series.empty() && !is_shaded;
      if (!is_shaded) continue;
      const double left = figure_margin - 3;
      const double right = drawing.width - left;
      const double below = row.top + row.height;
      stripes.runs.push_back({{left, row.top}, {right, row.top}, {right, below}, {left, below}});
    }
    drawing.shapes.push_back(std::move(stripes));
  }

 private:
  std::vector<Row> rows_;
  double pitch_;
  double top_;
  double bottom_;
  double width_ = 0;
};

/// An interval that goes on past the end of the axis ends in an arrowhead.
void add_estimate(Drawing& drawing, const Datum& datum, std::size_t series, const Ruler& ruler,
                  Spot left) {
  const auto spot = [&](double value) {
    return Spot{left.x + std::clamp(ruler(value), 0.0, ruler.length()), left.y};
  };
  if (!std::isnan(ruler(datum.low)) && !std::isnan(ruler(datum.high))) {
    Shape line = segment(spot(datum.low), spot(datum.high), colour_of(series), 1.1);
    for (const double limit : {datum.low, datum.high}) {
      if (ruler.shows(limit)) continue;
      const Spot tip = spot(limit);
      const double back = tip.x + (ruler(limit) < 0 ? 4 : -4);
      line.runs.push_back({{back, tip.y - 2.5}, tip, {back, tip.y + 2.5}});
    }
    drawing.shapes.push_back(std::move(line));
  }
  if (ruler.shows(datum.x)) add_marker(drawing, series, spot(datum.x));
}

/// Its title may stick out by `overhang` at each side.
void add_forest(Drawing& drawing, const Plot& plot, const ForestRows& rows, double left,
                double width, double overhang) {
  Extent extent;
  for (const Trace& trace : plot.traces) {
    for (const Datum& datum : trace.data) {
      for (const double value : {datum.x, datum.low, datum.high}) extent.cover(value, plot.x);
    }
  }
  const Ruler ruler(plot.x, extent, width, Ruler::Direction::across);
  const auto rule = [&](double value, Colour colour, double thickness) {
    const double x = left + ruler(value);
    drawing.shapes.push_back(segment({x, rows.top()}, {x, rows.bottom()}, colour, thickness));
  };
  for (const Ruler::Tick& tick : ruler.ticks()) rule(tick.value, 0xe0e0e0, 0.5);
  if (ruler.shows(plot.x.guide)) rule(plot.x.guide, guide_colour, 0.7);
  for (const Trace& trace : plot.traces) {
    for (const Datum& datum : trace.data) {
      add_estimate(drawing, datum, trace.series, ruler,
                   {left, rows.height_of(datum, trace.series)});
    }
  }
  const double below = add_axis_across(drawing, ruler, {left, rows.bottom()});
  const double middle = left + (width / 2);
  const TextBlock title(plot.x.title, {}, width + (2 * overhang));
  title.place(drawing, {middle, below}, Alignment::centre);
  drawing.height = std::max(drawing.height, below + title.height());
}

/// A column of numbers in the right margin, or only its width if there are no `rows` yet.
double add_numbers(Drawing& drawing, const Plot& plot, const ForestRows* rows) {
  const double right = drawing.width - figure_margin;
  const TextBlock heading(plot.y.title, faint_face);
  double width = heading.width();
  if (rows != nullptr) {
    heading.place(drawing, {right, rows->top() - heading.height() - 2}, Alignment::right);
  }
  for (const Trace& trace : plot.traces) {
    for (const Datum& datum : trace.data) {
      const TextBlock text(datum.text, numbers_face);
      width = std::max(width, text.width());
      if (rows == nullptr) continue;
      text.place(drawing, {right, rows->height_of(datum, trace.series) - (text.height() / 2)},
                 Alignment::right);
    }
  }
  return width;
}

void add_side_by_side(Drawing& drawing, const Scene& scene, std::span<const Plot> plots) {
  const double numbers = add_numbers(drawing, plots[0], nullptr);
  const bool has_numbers =
      plots.size() == 1 && numbers < 0.3 * drawing.width && drawing.width > phone_width;
  const double widest_label = (plots.size() > 1 ? 0.26 : 0.34) * drawing.width;
  const ForestRows rows(scene, widest_label, drawing.height + (has_numbers ? 12 : 0),
                        has_numbers ? 10 : 7.5);
  rows.add_to(drawing);
  if (has_numbers) add_numbers(drawing, plots[0], &rows);
  double left = figure_margin + rows.width() + gutter;
  const double right = drawing.width - figure_margin - (has_numbers ? numbers + 12 : 6);
  const double pitch = (right - left + (1.5 * gutter)) / static_cast<double>(plots.size());
  for (const Plot& plot : plots) {
    add_forest(drawing, plot, rows, left, pitch - (1.5 * gutter),
               plots.size() > 1 ? 6 : std::min(left, drawing.width - right) - figure_margin);
    left += pitch;
  }
}

}  // namespace

void add_forests(Drawing& drawing, const Scene& scene) {
  if (drawing.width > phone_width) return add_side_by_side(drawing, scene, scene.plots);
  for (const Plot& plot : scene.plots) {
    if (&plot != &scene.plots.front()) drawing.height += gutter;
    add_side_by_side(drawing, scene, {&plot, 1});
  }
}

}  // namespace logitude
