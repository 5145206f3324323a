#include "render/cairo/font.hpp"

#include <array>
#include <cmath>
#include <memory>
#include <new>

#include <cairo-ft.h>

#include "render/figure/cairo_module.hpp"

// The assembler copies each file in, between two symbols.
#define LOGITUDE_EMBED(name, file)                                                                 \
  asm(".pushsection .rodata\n" #name "_begin: .incbin \"" file "\"\n" #name "_end:\n.popsection"); \
  extern "C" [[gnu::visibility("hidden")]] const FT_Byte name##_begin[], name##_end[]

LOGITUDE_EMBED(regular_font, LOGITUDE_REGULAR_FONT);
LOGITUDE_EMBED(bold_font, LOGITUDE_BOLD_FONT);

namespace logitude {
namespace {

using Canvas = std::unique_ptr<cairo_t, decltype(&cairo_destroy)>;

cairo_font_face_t* open_face(const FT_Byte* begin, const FT_Byte* end) {
  FT_Library library = nullptr;
  FT_Face face = nullptr;
  if (FT_Init_FreeType(&library) != 0 ||
      FT_New_Memory_Face(library, begin, end - begin, 0, &face) != 0) {
    throw std::bad_alloc();
  }
  return cairo_ft_font_face_create_for_ft_face(face, FT_LOAD_NO_HINTING);
}

/// Where a letter is measured and traced, at the size of its own units.
Canvas scratch_canvas(bool is_bold) {
  cairo_surface_t* surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
  Canvas canvas(cairo_create(surface), cairo_destroy);
  cairo_surface_destroy(surface);
  use_unhinted_letters(canvas.get());
  cairo_set_font_face(canvas.get(), font_face(is_bold));
  cairo_set_font_size(canvas.get(), units_per_em);
  return canvas;
}

cairo_glyph_t glyph_of(char32_t letter, cairo_t* canvas) {
  cairo_scaled_font_t* font = cairo_get_scaled_font(canvas);
  const FT_UInt index = FT_Get_Char_Index(cairo_ft_scaled_font_lock_face(font), letter);
  cairo_ft_scaled_font_unlock_face(font);
  return {index, 0, 0};
}

}  // namespace

cairo_font_face_t* font_face(bool is_bold) {
  static const std::array faces{open_face(regular_font_begin, regular_font_end),
                                open_face(bold_font_begin, bold_font_end)};
  return faces[is_bold ? 1 : 0];
}

void use_unhinted_letters(cairo_t* canvas) {
  cairo_font_options_t* options = cairo_font_options_create();
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_set_font_options(canvas, options);
  cairo_font_options_destroy(options);
}

double advance_of(char32_t letter, bool is_bold) {
  const Canvas canvas = scratch_canvas(is_bold);
  const cairo_glyph_t glyph = glyph_of(letter, canvas.get());
  if (glyph.index == 0) return -1;
  cairo_text_extents_t extents;
  cairo_glyph_extents(canvas.get(), &glyph, 1, &extents);
  return extents.x_advance;
}

std::string outline_of(char32_t letter, bool is_bold) {
  const Canvas canvas = scratch_canvas(is_bold);
  const cairo_glyph_t glyph = glyph_of(letter, canvas.get());
  cairo_glyph_path(canvas.get(), &glyph, 1);
  const std::unique_ptr<cairo_path_t, decltype(&cairo_path_destroy)> path(
      cairo_copy_path(canvas.get()), cairo_path_destroy);
  std::string data;
  // Each step is from the end of the last, which keeps the numbers short.
  long x = 0;
  long y = 0;
  for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
    const auto& [type, length] = path->data[i].header;
    if (type == CAIRO_PATH_CLOSE_PATH) continue;
    data += type == CAIRO_PATH_MOVE_TO ? 'm' : type == CAIRO_PATH_LINE_TO ? 'l' : 'c';
    for (int j = 1; j < length; ++j) {
      const auto& point = path->data[i + j].point;
      for (const long step : {std::lround(point.x) - x, std::lround(point.y) - y}) {
        if (step >= 0 && data.back() <= '9') data += ' ';
        data += std::to_string(step);
      }
    }
    x = std::lround(path->data[i + length - 1].point.x);
    y = std::lround(path->data[i + length - 1].point.y);
  }
  return data;
}

}  // namespace logitude
