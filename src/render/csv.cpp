#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/exact_number.hpp"
#include "logitude/output.hpp"
#include "render/formats.hpp"
#include "report/flat_name.hpp"
#include "report/paragraphs.hpp"

namespace logitude {
namespace {

using Series = Table::Series;

bool is_a_number(const std::string& text) {
  char* end = nullptr;
  std::strtod(text.c_str(), &end);
  return end == text.c_str() + text.size() &&
         text.find_first_not_of("+-.0123456789eE") == std::string::npos;
}

/// A spreadsheet runs a field that starts like a formula, unless an apostrophe comes first.
bool looks_like_a_formula(const std::string& text) {
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  return start != std::string::npos && text.find_first_of("=+-@", start) == start &&
         !is_a_number(text);
}

std::string field_of(std::string text) {
  if (looks_like_a_formula(text)) text.insert(0, "'");
  if (text.find_first_of(",;\"\t\r\n") == std::string::npos) return text;
  std::string quoted = "\"";
  for (const char character : text) quoted.append(character == '"' ? 2 : 1, character);
  return quoted + '"';
}

void write_header(std::string& out, const Table& table) {
  for (const Series& column : table.columns()) {
    out += field_of(flat_name(column, table)) + (&column == &table.columns().back() ? '\n' : ',');
  }
}

void write_rows(std::string& out, const Table& table) {
  const std::vector<Series>& columns = table.columns();
  if (columns.empty()) return;
  std::vector<std::vector<std::string>> fields(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i) {
    std::ranges::transform(columns[i].labels, std::back_inserter(fields[i]), field_of);
  }
  out.reserve(out.size() + (20 * table.size() * columns.size()));
  for (std::size_t row = 0; row < table.size(); ++row) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const double value = columns[i].values[row];
      if (std::isinf(value)) {
        out += value < 0 ? "-Inf" : "Inf";
      } else if (!std::isnan(value) && columns[i].is_text) {
        out += fields[i][static_cast<std::size_t>(value)];
      } else if (!std::isnan(value)) {
        append_exact(out, value);
      }
      out += ',';
    }
    out.back() = '\n';
  }
}

std::string csv_of(const Table& table) {
  std::string out;
  write_header(out, table);
  write_rows(out, table);
  return out;
}

Table summary_table(const Summary& summary) {
  Table table;
  for (const auto& [name, value] : summary.entries())
    table.add_row("").set("name", name).set("value", value);
  return table;
}

Table paragraph_table(const Result& result) {
  const Wording words(result, Medium::paper);
  Table table;
  table.add_row("").set("name", "methods").set("text", methods_paragraph(words));
  table.add_row("").set("name", "results").set("text", results_paragraph(words));
  return table;
}

/// Whoever saves a result expects to find all of it.
Table stacked(const Result& result) {
  Table stack;
  stack.add_rows(0, "", {}).set("table", result.tables.front().name());
  for (const Table& table : result.tables) {
    if (table.name() == "covariance") continue;
    stack.append(table);
    stack.set("table", table.name());
  }
  return stack;
}

}  // namespace

std::string as_csv(const Result& result, std::string_view part) {
  if (const Table* table = result.find(part)) return csv_of(*table);
  if (part == "paragraphs") return csv_of(paragraph_table(result));
  if (part == "summary" || result.tables.empty()) return csv_of(summary_table(result.summary));
  return result.tables.size() > 1 ? csv_of(stacked(result)) : csv_of(result.tables.front());
}

RowSink csv_sink(std::function<void(std::string_view bytes)> write) {
  return [write = std::move(write), bytes = std::string(),
          has_header = false](const Table& piece) mutable {
    bytes.clear();
    if (!has_header) write_header(bytes, piece);
    has_header = has_header || !bytes.empty();
    write_rows(bytes, piece);
    write(bytes);
  };
}

}  // namespace logitude
