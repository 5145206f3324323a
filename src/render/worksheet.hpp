#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace logitude {

inline constexpr std::string_view spreadsheet_namespace =
    "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

struct CellStyle {
  std::string number_format;  ///< Empty for text.
  std::string_view alignment = "left";
  int indent = 0;
  bool is_bold = false;
  bool has_rule_below = false;
  bool wraps = false;
  auto operator<=>(const CellStyle&) const = default;
};

/// The styles that a workbook's cells use, numbered as they come.
class CellStyles {
 public:
  std::size_t number_of(const CellStyle& style);
  [[nodiscard]] std::string xml() const;

 private:
  std::map<CellStyle, std::size_t> numbers_;
  std::vector<CellStyle> in_order_;
};

/// A sheet of an Excel workbook, written row by row from the left.
class SheetWriter {
 public:
  explicit SheetWriter(CellStyles& styles) : styles_(styles) {}

  /// Text is never taken for a formula.
  void add_text(std::string_view text, const CellStyle& style = {}, std::size_t span = 1);
  void add_number(double value, const CellStyle& style);
  /// Not every program makes room for wrapped text by itself, so a row says how much it has.
  void end_row(std::size_t lines = 1);
  /// The rows so far stay in view when the rest scroll.
  void freeze() { frozen_rows_ = row_; }

  /// `widths` are the columns', in characters.
  [[nodiscard]] std::string xml(const std::vector<std::size_t>& widths) const;

 private:
  [[nodiscard]] std::string reference(std::size_t column) const;

  CellStyles& styles_;
  std::string rows_;
  std::string cells_;
  std::string merges_;
  std::size_t row_ = 0;
  std::size_t column_ = 0;
  std::size_t frozen_rows_ = 0;
};

}  // namespace logitude
