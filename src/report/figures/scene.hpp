#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/missing.hpp"
#include "report/layout.hpp"

namespace logitude {

struct PlotAxis {
  enum class Kind { linear, logarithmic, dates };

  std::string title;
  Kind kind = Kind::linear;
  /// Where the axis ends. By default it covers the data, out to round values.
  double low = missing;
  double high = missing;
  double guide = missing;  ///< A value to mark with a line, such as no effect.
  /// Axes of one family, if it is named, have one range, so that their plots can be compared.
  std::string family;
};

/// A point, with an interval in y. In a forest, y is a row and the interval is in x.
struct Datum {
  double x = 0;
  double y = 0;
  double low = missing;
  double high = missing;
  std::string text;  ///< Its numbers, for the margin of a forest.
};

struct Trace {
  enum class Kind {
    curve,   ///< With a band.
    points,  ///< With whiskers.
    bars,    ///< Each from `low` to `high` in x, and up to y.
    rug,     ///< Marks along the bottom, as tall as y, which is at most 1.
    reference
  };

  Kind kind = Kind::curve;
  std::size_t series = 0;  ///< A position in the legend, which decides its look.
  std::vector<Datum> data;
};

struct Plot {
  std::string title;
  PlotAxis x;
  PlotAxis y;
  std::vector<Trace> traces;
};

/// A figure in the units of its data, with nothing yet decided about size, colour or format.
struct Scene {
  /// As many as can be told apart without colour.
  static constexpr std::size_t most_series = 8;

  std::string caption;
  std::vector<Plot> plots;
  std::vector<Cell> rows;  ///< If there are any, the plots are forests, which share them.
  std::string legend_title;
  std::vector<std::string> legend;
  bool is_square = false;
};

}  // namespace logitude
