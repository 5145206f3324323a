#include "io/header_row.hpp"

#include <algorithm>
#include <array>

#include "data/column_names.hpp"
#include "data/numeral.hpp"
#include "data/spelling.hpp"

namespace logitude {
namespace {

bool has_number(const Row& row) {
  return std::ranges::any_of(row, [](const std::string& cell) {
    return parse_numeral(trimmed(cell), DecimalMark::point).has_value();
  });
}

}  // namespace

HeaderFit::HeaderFit(const Row& row, const ColumnRequest& request)
    : named(count_named(request.names, row)),
      filled(std::ranges::count_if(row, [](const auto& cell) { return !trimmed(cell).empty(); })) {}

std::optional<std::size_t> find_header(std::span<const Row> rows, const ColumnRequest& request) {
  std::optional<std::size_t> header;
  HeaderFit best;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const HeaderFit fit(rows[i], request);
    // A title may be a name ("Smoking"), but has a row to itself. Below a real header, a fuller
    // row is data, even if it repeats the names.
    const bool replaces_title = fit > best && (best.named == 0 || best.filled == 1);
    // One name among numbers, below a row as full, is a value: the y of a column of y and n.
    const bool is_data = fit.named == 1 && best.filled >= fit.filled && has_number(rows[i]);
    if (!is_data && (fit.named > best.named || replaces_title)) {
      header = i;
      best = fit;
    }
    if (best.named == request.names.size() && best.filled > 1) break;
  }
  return header;
}

bool is_total_label(std::string_view cell) {
  static constexpr std::array<std::string_view, 7> labels{"total", "totals",  "grand total", "sum",
                                                          "mean",  "average", "overall"};
  cell = trimmed(cell);
  if (cell.ends_with(':')) cell.remove_suffix(1);
  return cell.size() < 12 && std::ranges::find(labels, case_folded(cell)) != labels.end();
}

void MarksShown::add(std::string_view cell) {
  const auto mark = mark_shown_by(trimmed(cell));
  points += mark == DecimalMark::point ? 1 : 0;
  commas += mark == DecimalMark::comma ? 1 : 0;
}

std::optional<DecimalMark> MarksShown::sole() const {
  if (points > 1 && commas == 0) return DecimalMark::point;
  if (commas > 1 && points == 0) return DecimalMark::comma;
  return std::nullopt;
}

}  // namespace logitude
