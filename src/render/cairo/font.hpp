#pragma once

#include <string>

#include <cairo.h>

namespace logitude {

/// IBM Plex Sans, from the copy that is built in. The system's fonts are never looked at.
cairo_font_face_t* font_face(bool is_bold);

/// Sets letters as they were designed, so that they measure the same at every size and resolution.
void use_unhinted_letters(cairo_t* canvas);

double advance_of(char32_t letter, bool is_bold);
std::string outline_of(char32_t letter, bool is_bold);

}  // namespace logitude
