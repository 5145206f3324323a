#pragma once

#include <cstddef>

#include "render/figure/ruler.hpp"

// What forests and other plots have in common.
namespace logitude {

inline constexpr double figure_margin = 6;
inline constexpr double tick_length = 3;
inline constexpr Colour grid_colour = 0xe8e8e8;
inline constexpr Colour guide_colour = 0x707070;
inline constexpr Face title_face{.is_bold = true};

/// Each series has its own colour, dashes and marker, so that it can be told apart in grey.
Colour colour_of(std::size_t series);
Shape line_of(std::size_t series);
void add_marker(Drawing& drawing, std::size_t series, Spot centre);

Shape segment(Spot from, Spot to, Colour colour = ink, double width = 0.6);

/// Adds the legend, if there is one, below what is drawn so far.
void add_legend(Drawing& drawing, const Scene& scene);

/// Adds a horizontal axis that starts at `origin`, and returns where its labels end below.
double add_axis_across(Drawing& drawing, const Ruler& ruler, Spot origin);

}  // namespace logitude
