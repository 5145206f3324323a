#pragma once

#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "render/figure/drawing.hpp"

namespace logitude {

/// Writes drawings as SVG. Letters are outlines, so that no viewer needs the font, with the text
/// itself laid invisibly over them, to be searched and copied. A line with a letter that the font
/// lacks is left to the viewer's own fonts.
class SvgWriter {
 public:
  /// A file of its own.
  static std::string file_of(const Drawing& drawing);

  /// An element for a page that also has the `definitions`. `attributes` are markup.
  [[nodiscard]] std::string element_of(const Drawing& drawing, std::string_view attributes);
  /// The outlines of all the letters written so far.
  [[nodiscard]] std::string definitions() const;

 private:
  std::string content_of(const Drawing& drawing);
  std::string element_of(const Lettering& line);

  std::set<std::pair<char32_t, bool>> letters_;
};

}  // namespace logitude
