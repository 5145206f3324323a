#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

#include "logitude/result.hpp"

namespace logitude {

enum class Format { text, json, csv, markdown, latex, html, docx, xlsx };

struct OutputOptions {
  Format format = Format::text;
  /// One table alone: its name, "summary", or "paragraphs" for the methods and results paragraphs.
  std::string table;
  /// Decimal places. By default they follow each standard error; JSON and CSV keep every digit.
  std::optional<int> digits;
  Dialect dialect = Dialect::cpp;  ///< How notes spell the options that they mention.
};

/// Throws the RequestError that `render` would for any result, so that it can precede long work.
void check_output_options(const OutputOptions& options);

/// The bytes of a file in the chosen format. All formats but docx and xlsx are UTF-8 text.
std::string render(const Result& result, const OutputOptions& options = {});
/// One table, without the heading, notes and sentences of the result that it came from.
std::string render(const Table& table, const OutputOptions& options = {});

/// As text.
std::ostream& operator<<(std::ostream& stream, const Result& result);
std::ostream& operator<<(std::ostream& stream, const Table& table);

/// A sink that turns rows into CSV as they come, and hands the bytes to `write` in order.
RowSink csv_sink(std::function<void(std::string_view bytes)> write);

}  // namespace logitude
