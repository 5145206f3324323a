#pragma once

#include "render/figure/drawing.hpp"
#include "report/figures/scene.hpp"

namespace logitude {

/// In points: the text of a page with margins of an inch, and a phone held upright.
inline constexpr double page_width = 468;
inline constexpr double phone_width = 264;

/// As tall as it needs to be for nothing to overlap.
Drawing drawing_of(const Scene& scene, double width = page_width);

// Each adds to the bottom of the drawing.
void add_plots(Drawing& drawing, const Scene& scene);
void add_forests(Drawing& drawing, const Scene& scene);

}  // namespace logitude
