#include "logitude/figure.hpp"

#include "base/message.hpp"
#include "data/spelling.hpp"
#include "render/figure/cairo_module.hpp"
#include "render/figure/svg.hpp"
#include "render/figure/type.hpp"
#include "render/figure/typesetting.hpp"
#include "report/figures/catalogue.hpp"

namespace logitude {
namespace {

/// Spells every line with the font's own letters, or refuses to print a box in place of one.
Drawing in_the_font(Drawing drawing) {
  for (Lettering& line : drawing.lines) {
    std::string spelled;
    for (const Letter& letter : letters_of(line.text, line.face.is_bold)) {
      spelled += letter.bytes;
      if (letter.is_in_font) continue;
      throw RequestError{
          say("The figures' font has Latin, Greek and Cyrillic letters, but not the '{}' of '{}'. "
              "Draw to an .svg file, whose viewer supplies it, or rename it.",
              letter.bytes, line.text)};
    }
    line.text = spelled;
  }
  return drawing;
}

}  // namespace

FigureFormat figure_format_of(std::string_view path) {
  const std::string name = case_folded(path);
  if (name.ends_with(".svg")) return FigureFormat::svg;
  if (name.ends_with(".png")) return FigureFormat::png;
  if (name.ends_with(".pdf")) return FigureFormat::pdf;
  throw RequestError{
      say("Cannot tell the format of the figure '{}'. End its name in .svg, .png or .pdf.", path)};
}

std::string draw(const Result& result, const FigureOptions& options) {
  const Drawing drawing = drawing_of(scene_of(Wording(result, Medium::paper), options.figure));
  switch (options.format) {
    case FigureFormat::png: return cairo_module().png(in_the_font(drawing));
    case FigureFormat::pdf: return cairo_module().pdf(in_the_font(drawing));
    case FigureFormat::svg: break;
  }
  return SvgWriter::file_of(drawing);
}

}  // namespace logitude
