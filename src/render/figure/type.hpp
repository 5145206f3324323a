#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "render/figure/drawing.hpp"

namespace logitude {

struct Letter {
  char32_t code = 0;
  std::string_view bytes;
  double advance = 0;  ///< In `units_per_em`.
  bool is_in_font = true;
};

/// Of printable text.
std::vector<Letter> letters_of(std::string_view text, bool is_bold);

enum class Alignment { left, centre, right };

/// Text that has been made printable and broken into lines, and so can be measured and placed.
class TextBlock {
 public:
  TextBlock() = default;
  /// Text that needs more than a few lines of `widest` loses its middle.
  TextBlock(std::string_view text, Face face, double widest = 1e9);

  [[nodiscard]] double width() const { return width_; }
  [[nodiscard]] double height() const;

  /// `top` is at the block's left, centre or right.
  void place(Drawing& drawing, Spot top, Alignment alignment = Alignment::left) const;
  /// Turned to read upward, centred on the height of `left`.
  void place_upward(Drawing& drawing, Spot left) const;

 private:
  Face face_;
  std::vector<std::string> lines_;
  double width_ = 0;
};

}  // namespace logitude
