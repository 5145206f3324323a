#include "render/figure/typesetting.hpp"

#include "render/figure/marks.hpp"
#include "render/unicode.hpp"

namespace logitude {

Drawing drawing_of(const Scene& scene, double width) {
  constexpr double widest_square = 290;
  Drawing drawing{.width = scene.is_square ? std::min(width, widest_square) : width,
                  .height = figure_margin,
                  .description = printable(scene.caption)};
  add_legend(drawing, scene);
  (scene.rows.empty() ? add_plots : add_forests)(drawing, scene);
  drawing.height = std::ceil(drawing.height + figure_margin);
  return drawing;
}

}  // namespace logitude
