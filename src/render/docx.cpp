#include <algorithm>
#include <cmath>

#include "base/message.hpp"
#include "render/formats.hpp"
#include "render/markup.hpp"
#include "render/office_package.hpp"
#include "render/panels.hpp"

namespace logitude {
namespace {

using Kind = GridColumn::Kind;
using Role = Paragraph::Role;

constexpr std::string_view word_namespace =
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

// Lengths are in twentieths of a point. Tables are in 9-point Times, and fit both A4 and Letter.
constexpr std::size_t digit_width = 90;
constexpr std::size_t text_width = 9000;
/// A table this short moves whole to the next page.
constexpr std::size_t most_unbroken_rows = 30;

std::string paragraph(std::string_view style, std::string_view text,
                      std::string_view properties = {}) {
  return say(
      R"(<w:p><w:pPr><w:pStyle w:val="{}"/>{}</w:pPr><w:r><w:t xml:space="preserve">{}</w:t></w:r></w:p>)",
      style, properties, xml_escaped(text));
}

std::string border(std::string_view side, int eighths_of_a_point) {
  return say(R"(<w:{} w:val="single" w:sz="{}" w:space="0" w:color="000000"/>)", side,
             eighths_of_a_point);
}

class TableWriter {
 public:
  explicit TableWriter(const TablePanel& panel) : grid_(panel.grid), padding_(padding_of(grid_)) {
    // Capitals and signs are wider than digits, so columns share what room there is to spare.
    const std::size_t scale =
        std::min(text_width / (panel.width() + column_gap), digit_width * 5 / 4);
    for (const std::size_t width : panel.widths) widths_.push_back((width + column_gap) * scale);
  }

  [[nodiscard]] std::string xml() const {
    std::string out = grid_.title.empty() ? "" : paragraph("Caption", grid_.title);
    out += say(R"(<w:tbl><w:tblPr><w:tblW w:w="0" w:type="auto"/><w:tblBorders>{}{}</w:tblBorders>)"
               R"(<w:tblLayout w:type="fixed"/><w:tblCellMar><w:left w:w="60" w:type="dxa"/>)"
               R"(<w:right w:w="60" w:type="dxa"/></w:tblCellMar></w:tblPr><w:tblGrid>)",
               border("top", 8), border("bottom", 8));
    for (const std::size_t width : widths_) out += say(R"(<w:gridCol w:w="{}"/>)", width);
    out += "</w:tblGrid>" + head();
    for (std::size_t row = 0; row < grid_.rows(); ++row) out += body_row(row);
    out += "</w:tbl>";
    for (const std::string& note : grid_.notes) out += paragraph("TableNote", note);
    // Word would join two tables with nothing between them.
    return grid_.notes.empty() ? out + paragraph("TableNote", "") : out;
  }

 private:
  [[nodiscard]] std::string cell(std::size_t first, std::size_t count, std::string_view borders,
                                 std::string_view level, const std::string& content) const {
    std::size_t width = 0;
    for (std::size_t i = first; i < first + count; ++i) width += widths_[i];
    return say(R"(<w:tc><w:tcPr><w:tcW w:w="{}" w:type="dxa"/><w:gridSpan w:val="{}"/>)"
               R"(<w:tcBorders>{}</w:tcBorders><w:vAlign w:val="{}"/></w:tcPr>{}</w:tc>)",
               width, count, borders, level, content);
  }

  [[nodiscard]] std::string_view style_of(std::size_t column) const {
    return grid_.columns[column].kind == Kind::number ? "TableNumber" : "TableText";
  }

  [[nodiscard]] std::string head() const {
    constexpr std::string_view opening = "<w:tr><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>";
    std::string out;
    if (grid_.has_groups()) {
      out += opening;
      for (const auto& [heading, first, count] : grid_.spans()) {
        out +=
            cell(first, count, "", "bottom",
                 paragraph(heading.empty() ? "TableText" : "TableGroup", heading, "<w:keepNext/>"));
      }
      out += "</w:tr>";
    }
    out += opening;
    for (std::size_t i = 0; i < widths_.size(); ++i) {
      out += cell(i, 1, border("bottom", 4), "bottom",
                  paragraph(style_of(i), grid_.columns[i].heading, "<w:keepNext/>"));
    }
    return out + "</w:tr>";
  }

  [[nodiscard]] std::string body_row(std::size_t row) const {
    const std::string borders = grid_.breaks_before(row) ? border("top", 4) : "";
    const bool is_heading = grid_.is_heading(row);
    const bool has_sequel = row + 1 < grid_.rows() || !grid_.notes.empty();
    const bool keeps_with_next =
        grid_.holds_next(row) || (has_sequel && grid_.rows() <= most_unbroken_rows);
    std::string out = "<w:tr><w:trPr><w:cantSplit/></w:trPr>";
    for (std::size_t i = 0; i < (is_heading ? 1 : widths_.size()); ++i) {
      const Cell& content = grid_.columns[i].cells[row];
      const std::string properties =
          say(R"({}<w:ind w:left="{}" w:right="{}"/>)", keeps_with_next ? "<w:keepNext/>" : "",
              std::lround((padding_[i][row].left + (content.indent * indent_width)) * digit_width),
              std::lround(padding_[i][row].right * digit_width));
      out += cell(i, is_heading ? widths_.size() : 1, borders, "top",
                  paragraph(style_of(i), printed(grid_.columns[i], content), properties));
    }
    return out + "</w:tr>";
  }

  const Grid& grid_;
  std::vector<std::size_t> widths_;
  std::vector<std::vector<Padding>> padding_;
};

std::string xml_of(const Grid& grid) {
  std::string out;
  for (const TablePanel& panel : panels_of(grid, (text_width / digit_width) - column_gap))
    out += TableWriter(panel).xml();
  return out;
}

std::string xml_of(const Paragraph& content) {
  const std::string_view style = content.role == Role::title     ? "Heading1"
                                 : content.role == Role::heading ? "Heading2"
                                 : content.role == Role::detail  ? "Detail"
                                                                 : "Normal";
  return paragraph(style, std::string(content.lead()) + content.text);
}

std::string style(std::string_view id, std::string_view name, std::string_view properties,
                  int points, bool is_bold = false) {
  return say(R"(<w:style w:type="paragraph" w:styleId="{}"{}><w:name w:val="{}"/>{}<w:qFormat/>)"
             R"(<w:pPr>{}</w:pPr><w:rPr>{}<w:sz w:val="{}"/></w:rPr></w:style>)",
             id, id == "Normal" ? R"( w:default="1")" : "", name,
             id == "Normal" ? "" : R"(<w:basedOn w:val="Normal"/>)", properties,
             is_bold ? "<w:b/>" : "", 2 * points);
}

std::string spacing(int before, int after) {
  return say(R"(<w:spacing w:before="{}" w:after="{}"/>)", before, after);
}

std::string styles() {
  const std::string kept = "<w:keepNext/>";
  return say(R"(<w:styles xmlns:w="{}"><w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Times New Roman" )"
             R"(w:hAnsi="Times New Roman" w:cs="Times New Roman"/></w:rPr></w:rPrDefault></w:docDefaults>)",
             word_namespace) +
         style("Normal", "Normal", spacing(60, 120), 11) +
         style("Heading1", "heading 1", kept + spacing(0, 120) + R"(<w:outlineLvl w:val="0"/>)", 14,
               true) +
         style("Heading2", "heading 2", kept + spacing(280, 60) + R"(<w:outlineLvl w:val="1"/>)",
               12, true) +
         style("Detail", "Detail", spacing(0, 20), 10) +
         style("Caption", "caption", kept + spacing(280, 80), 10, true) +
         style("TableText", "Table Text", spacing(20, 20), 9) +
         style("TableNumber", "Table Number", spacing(20, 20) + R"(<w:jc w:val="center"/>)", 9) +
         style("TableGroup", "Table Group",
               say(R"(<w:pBdr>{}</w:pBdr>{}<w:jc w:val="center"/>)", border("bottom", 4),
                   spacing(40, 20)),
               9) +
         style("TableNote", "Table Note", spacing(60, 0), 9) + "</w:styles>";
}

}  // namespace

std::string as_docx(const Layout& layout) {
  std::string body;
  for (const Passage& block : layout)
    body += std::visit([](const auto& content) { return xml_of(content); }, block);
  const std::string document = say(
      R"(<w:document xmlns:w="{}"><w:body>{}<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" )"
      R"(w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/>)"
      R"(</w:sectPr></w:body></w:document>)",
      word_namespace, body);
  // Without this, Word opens the file in the mode for documents from 2007.
  const std::string settings = say(
      R"(<w:settings xmlns:w="{}"><w:compat><w:compatSetting w:name="compatibilityMode" )"
      R"(w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat></w:settings>)",
      word_namespace);
  return office_package("word",
                        {{"document.xml", "wordprocessingml.document.main", "", document},
                         {"styles.xml", "wordprocessingml.styles", "styles", styles()},
                         {"settings.xml", "wordprocessingml.settings", "settings", settings}});
}

}  // namespace logitude
