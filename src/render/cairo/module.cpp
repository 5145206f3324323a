// Paints a drawing as PNG or PDF.
#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <stdexcept>

#include <cairo-pdf.h>
#include <zlib.h>

#include "render/cairo/font.hpp"
#include "render/figure/cairo_module.hpp"

namespace logitude {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

constexpr double points_per_inch = 72;
constexpr double dots_per_inch = 300;
constexpr double most_dots = 16'000;  // A very long figure gets fewer to the inch.

void check(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS) throw std::runtime_error(cairo_status_to_string(status));
}

cairo_status_t append(void* bytes, const unsigned char* data, unsigned size) {
  static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), size);
  return CAIRO_STATUS_SUCCESS;
}

void use_colour(cairo_t* canvas, Colour colour, double opacity = 1) {
  const auto part = [colour](int shift) { return ((colour >> shift) & 0xff) / 255.0; };
  cairo_set_source_rgba(canvas, part(16), part(8), part(0), opacity);
}

void paint(cairo_t* canvas, const Shape& shape) {
  for (const std::vector<Spot>& run : shape.runs) {
    cairo_new_sub_path(canvas);
    for (const Spot& spot : run) cairo_line_to(canvas, spot.x, spot.y);
  }
  use_colour(canvas, shape.colour, shape.opacity);
  if (shape.width == 0) return cairo_fill(canvas);
  cairo_set_line_width(canvas, shape.width);
  cairo_set_dash(canvas, shape.dashes.data(), static_cast<int>(shape.dashes.size()), 0);
  cairo_stroke(canvas);
}

void paint(cairo_t* canvas, const Lettering& line) {
  cairo_save(canvas);
  cairo_move_to(canvas, line.start.x, line.start.y);
  if (line.runs_upward) cairo_rotate(canvas, -std::numbers::pi / 2);
  use_colour(canvas, line.face.colour);
  cairo_set_font_face(canvas, font_face(line.face.is_bold));
  cairo_set_font_size(canvas, line.face.size);
  cairo_show_text(canvas, line.text.c_str());
  cairo_restore(canvas);
}

void paint(const Surface& surface, const Drawing& drawing, double scale) {
  cairo_t* canvas = cairo_create(surface.get());
  use_colour(canvas, 0xffffff);
  cairo_paint(canvas);
  cairo_scale(canvas, scale, scale);
  cairo_set_line_join(canvas, CAIRO_LINE_JOIN_ROUND);
  use_unhinted_letters(canvas);
  for (const Shape& shape : drawing.shapes) paint(canvas, shape);
  for (const Lettering& line : drawing.lines) paint(canvas, line);
  const cairo_status_t status = cairo_status(canvas);
  cairo_destroy(canvas);
  check(status);
}

std::string big_endian(unsigned long number) {
  std::string bytes;
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(number >> shift);
  return bytes;
}

/// cairo leaves out the resolution, which sizes the figure in a document and which journals check.
void record_resolution(std::string& png, double dots_per_point) {
  constexpr std::size_t end_of_header = 33;
  const std::string per_metre = big_endian(std::lround(dots_per_point * points_per_inch / 0.0254));
  const std::string chunk = "pHYs" + per_metre + per_metre + '\1';
  const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size());
  png.insert(end_of_header, big_endian(chunk.size() - 4) + chunk + big_endian(checksum));
}

std::string png_of(const Drawing& drawing) {
  const double scale = std::min(dots_per_inch / points_per_inch, most_dots / drawing.height);
  const auto dots = [scale](double points) {
    return static_cast<int>(std::lround(points * scale));
  };
  const Surface surface(
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, dots(drawing.width), dots(drawing.height)),
      cairo_surface_destroy);
  paint(surface, drawing, scale);
  std::string bytes;
  check(cairo_surface_write_to_png_stream(surface.get(), append, &bytes));
  record_resolution(bytes, scale);
  return bytes;
}

std::string pdf_of(const Drawing& drawing) {
  std::string bytes;
  const Surface surface(
      cairo_pdf_surface_create_for_stream(append, &bytes, drawing.width, drawing.height),
      cairo_surface_destroy);
  // pdfLaTeX warns of anything later.
  cairo_pdf_surface_restrict_to_version(surface.get(), CAIRO_PDF_VERSION_1_5);
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_SUBJECT,
                                 drawing.description.c_str());
  // Without a date, the same figure is the same file.
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATE_DATE, "");
  paint(surface, drawing, 1);
  cairo_surface_finish(surface.get());
  check(cairo_surface_status(surface.get()));
  return bytes;
}

}  // namespace
}  // namespace logitude

extern "C" [[gnu::visibility("default")]] const logitude::CairoModule logitude_cairo_module{
    logitude::advance_of, logitude::outline_of, logitude::png_of, logitude::pdf_of};
