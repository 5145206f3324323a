#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace logitude {

/// In points, from the top left corner.
struct Spot {
  double x = 0;
  double y = 0;
};

/// 0xRRGGBB.
using Colour = std::uint32_t;
inline constexpr Colour ink = 0x1a1a1a;
inline constexpr Colour faint_ink = 0x5c5c5c;

struct Shape {
  std::vector<std::vector<Spot>> runs;  ///< Each is one unbroken line, or the outline of an area.
  Colour colour = ink;
  double width = 0;  ///< Of the line. With none, the runs are filled.
  double opacity = 1;
  std::vector<double> dashes;
};

struct Face {
  double size = 9;
  bool is_bold = false;
  Colour colour = ink;
};

/// One line of printable text.
struct Lettering {
  std::string text;
  Spot start;  ///< On the baseline.
  Face face;
  bool runs_upward = false;
};

/// A figure with every position decided, which each format only has to copy out.
struct Drawing {
  double width = 0;
  double height = 0;
  std::string description;
  std::vector<Shape> shapes;  ///< From back to front, on white.
  std::vector<Lettering> lines;
};

}  // namespace logitude
