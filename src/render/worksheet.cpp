#include "render/worksheet.hpp"

#include <algorithm>

#include "base/exact_number.hpp"
#include "base/message.hpp"
#include "render/markup.hpp"

namespace logitude {
namespace {

/// Excel reads "_x0041_" as "A" unless its underscore is itself written that way.
std::string cell_text(std::string_view text) {
  std::string escaped = xml_escaped(text);
  for (auto at = escaped.find("_x"); at != std::string::npos; at = escaped.find("_x", at + 2)) {
    const bool is_code = escaped.find_first_not_of("0123456789abcdefABCDEF", at + 2) == at + 6 &&
                         escaped[at + 6] == '_';
    if (is_code) {
      escaped.insert(at + 1, "x005F_");
      at += 6;
    }
  }
  return escaped;
}

}  // namespace

std::size_t CellStyles::number_of(const CellStyle& style) {
  const auto [entry, is_new] = numbers_.try_emplace(style, in_order_.size() + 1);
  if (is_new) in_order_.push_back(style);
  return entry->second;
}

std::string CellStyles::xml() const {
  constexpr std::size_t first_custom_format = 164;
  std::map<std::string, std::size_t> format_numbers = {{"", 0}, {"General", 0}};
  std::string formats;
  std::string cells = R"(<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>)";
  for (const CellStyle& style : in_order_) {
    const auto [format, is_new] = format_numbers.try_emplace(
        style.number_format, first_custom_format + format_numbers.size());
    if (is_new)
      formats += say(R"(<numFmt numFmtId="{}" formatCode="{}"/>)", format->second,
                     xml_escaped(style.number_format));
    cells += say(
        R"(<xf numFmtId="{}" fontId="{:d}" fillId="0" borderId="{:d}" xfId="0" quotePrefix="{:d}" )"
        R"(applyNumberFormat="1" applyFont="1" applyBorder="1" applyAlignment="1">)"
        R"(<alignment horizontal="{}" vertical="top" indent="{}" wrapText="{:d}"/></xf>)",
        format->second, style.is_bold, style.has_rule_below, style.number_format.empty(),
        style.alignment, style.indent, style.wraps);
  }
  return say(
      R"(<styleSheet xmlns="{0}">{1}<fonts><font>{2}</font><font><b/>{2}</font></fonts>)"
      R"(<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>)"
      R"(<borders><border/><border><left/><right/><top/><bottom style="thin"/></border></borders>)"
      R"(<cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs>{3}</cellXfs>)"
      R"(<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>)",
      spreadsheet_namespace, formats.empty() ? "" : "<numFmts>" + formats + "</numFmts>",
      R"(<sz val="11"/><name val="Calibri"/>)", cells);
}

std::string SheetWriter::reference(std::size_t column) const {
  std::string letters;
  for (++column; column > 0; column = (column - 1) / 26)
    letters.insert(0, 1, static_cast<char>('A' + ((column - 1) % 26)));
  return letters + std::to_string(row_ + 1);
}

void SheetWriter::add_text(std::string_view text, const CellStyle& style, std::size_t span) {
  if (span > 1)
    merges_ +=
        say(R"(<mergeCell ref="{}:{}"/>)", reference(column_), reference(column_ + span - 1));
  for (std::size_t i = 0; i < span; ++i, ++column_) {
    if (i == 0 && !text.empty()) {
      cells_ += say(R"(<c r="{}" s="{}" t="inlineStr"><is><t xml:space="preserve">{}</t></is></c>)",
                    reference(column_), styles_.number_of(style), cell_text(text));
    } else if (style.has_rule_below) {
      cells_ += say(R"(<c r="{}" s="{}"/>)", reference(column_), styles_.number_of(style));
    }
  }
}

void SheetWriter::add_number(double value, const CellStyle& style) {
  cells_ += say(R"(<c r="{}" s="{}"><v>)", reference(column_++), styles_.number_of(style));
  append_exact(cells_, value);
  cells_ += "</v></c>";
}

void SheetWriter::end_row(std::size_t lines) {
  constexpr std::size_t line_height = 15;
  constexpr std::size_t greatest_height = 409;
  const std::string height = lines == 1 ? ""
                                        : say(R"( ht="{}" customHeight="1")",
                                              std::min(lines * line_height, greatest_height));
  rows_ += say(R"(<row r="{}"{}>{}</row>)", ++row_, height, cells_);
  cells_.clear();
  column_ = 0;
}

std::string SheetWriter::xml(const std::vector<std::size_t>& widths) const {
  std::string columns;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    columns += say(R"(<col min="{0}" max="{0}" width="{1}" customWidth="1"/>)", i + 1, widths[i]);
  }
  const std::string pane =
      frozen_rows_ == 0
          ? ""
          : say(R"(<pane ySplit="{}" topLeftCell="A{}" activePane="bottomLeft" state="frozen"/>)",
                frozen_rows_, frozen_rows_ + 1);
  return say(
      R"(<worksheet xmlns="{}"><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr><sheetViews>)"
      R"(<sheetView workbookViewId="0">{}</sheetView></sheetViews><cols>{}</cols><sheetData>{}</sheetData>{})"
      R"(<pageSetup fitToHeight="0"/></worksheet>)",
      spreadsheet_namespace, pane, columns, rows_,
      merges_.empty() ? "" : "<mergeCells>" + merges_ + "</mergeCells>");
}

}  // namespace logitude
