#include "render/figure/svg.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/message.hpp"
#include "render/figure/cairo_module.hpp"
#include "render/figure/type.hpp"
#include "render/markup.hpp"

namespace logitude {
namespace {

/// To a twentieth of a point, which no printer resolves.
double coordinate(double points) { return (std::round(points * 20) / 20) + 0.0; }

std::string name_of_letter(char32_t code, bool is_bold) {
  return say("{}{:x}", is_bold ? 'b' : 'r', static_cast<std::uint32_t>(code));
}

std::string path_of(const Shape& shape) {
  std::string data;
  for (const std::vector<Spot>& run : shape.runs) {
    char lead = 'M';
    for (const Spot& spot : run) {
      data += say("{}{} {}", std::exchange(lead, ' '), coordinate(spot.x), coordinate(spot.y));
    }
  }
  if (data.empty()) return {};
  std::string look = shape.width == 0 ? say(R"(fill="#{:06x}")", shape.colour)
                                      : say(R"(fill="none" stroke="#{:06x}" stroke-width="{}")",
                                            shape.colour, shape.width);
  if (shape.opacity < 1) look += say(R"( opacity="{}")", shape.opacity);
  std::vector<std::string> dashes;
  for (const double dash : shape.dashes) dashes.push_back(say("{}", dash));
  if (!dashes.empty()) look += say(R"( stroke-dasharray="{}")", joined(dashes, " "));
  return say("<path {} d=\"{}\"/>\n", look, data);
}

std::string opening_of(const Drawing& drawing, std::string_view attributes) {
  return say(
      "<svg {0} role=\"img\" aria-label=\"{1}\" width=\"{2}pt\" height=\"{3}pt\" viewBox=\"0 0 {2} "
      "{3}\" stroke-linejoin=\"round\" font-family=\"sans-serif\" font-size=\"{4}\">\n",
      attributes, xml_escaped(drawing.description), drawing.width, drawing.height, units_per_em);
}

}  // namespace

std::string SvgWriter::file_of(const Drawing& drawing) {
  SvgWriter writer;
  const std::string content = writer.content_of(drawing);
  return say(
      "{}<desc>{}</desc>\n{}{}</svg>\n",
      opening_of(
          drawing,
          R"(xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink")"),
      xml_escaped(drawing.description), writer.definitions(), content);
}

std::string SvgWriter::element_of(const Drawing& drawing, std::string_view attributes) {
  return say("{}{}</svg>\n", opening_of(drawing, attributes), content_of(drawing));
}

std::string SvgWriter::definitions() const {
  std::string out = "<defs>\n";
  for (const auto& [code, is_bold] : letters_) {
    out += say("<path id=\"{}\" d=\"{}\"/>\n", name_of_letter(code, is_bold),
               cairo_module().outline(code, is_bold));
  }
  return out + "</defs>\n";
}

std::string SvgWriter::content_of(const Drawing& drawing) {
  std::string out =
      say("<rect width=\"{}\" height=\"{}\" fill=\"#fff\"/>\n", drawing.width, drawing.height);
  for (const Shape& shape : drawing.shapes) out += path_of(shape);
  for (const Lettering& line : drawing.lines) out += element_of(line);
  return out;
}

std::string SvgWriter::element_of(const Lettering& line) {
  const std::vector<Letter> letters = letters_of(line.text, line.face.is_bold);
  const bool is_outlined = std::ranges::all_of(letters, &Letter::is_in_font);
  std::string outlines;
  double x = 0;
  for (const Letter& letter : letters) {
    if (is_outlined && letter.code != ' ' && letter.code != U'\u00a0') {
      letters_.emplace(letter.code, line.face.is_bold);
      outlines += say(R"(<use xlink:href="#{}" x="{:.0f}"/>)",
                      name_of_letter(letter.code, line.face.is_bold), x);
    }
    x += letter.advance;
  }
  return say(R"-(<g transform="translate({} {}){} scale({})" fill="#{:06x}">{})-"
             "<text textLength=\"{:.0f}\"{}>{}</text></g>\n",
             coordinate(line.start.x), coordinate(line.start.y),
             line.runs_upward ? " rotate(-90)" : "", line.face.size / units_per_em,
             line.face.colour, outlines, x, is_outlined ? R"( fill-opacity="0")" : "",
             xml_escaped(line.text));
}

}  // namespace logitude
