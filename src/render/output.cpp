#include "logitude/output.hpp"

#include <ostream>

#include "base/message.hpp"
#include "render/formats.hpp"
#include "render/unicode.hpp"
#include "report/arrangement.hpp"

namespace logitude {
namespace {

Layout layout_for(const Result& result, const OutputOptions& options) {
  const Wording words(result, options.format == Format::text ? Medium::terminal : Medium::paper,
                      options.digits);
  return printable(options.table.empty() ? layout_of(words, options.dialect)
                                         : layout_of(words, options.table));
}

}  // namespace

void check_output_options(const OutputOptions& options) {
  if (!options.digits) return;
  if (options.format == Format::json || options.format == Format::csv) {
    throw RequestError{
        say("JSON and CSV keep every digit, so {} does not apply to them. Leave it out, or choose "
            "a format for reading.",
            option("digits", std::to_string(*options.digits)))};
  }
  if (*options.digits < 0 || *options.digits > most_places) {
    throw RequestError{
        say("{} is out of range: give 0 to {} decimal places. JSON and CSV keep every digit.",
            option("digits", std::to_string(*options.digits)), most_places)};
  }
}

std::string render(const Result& result, const OutputOptions& options) {
  check_output_options(options);
  if (!options.table.empty()) check_part(result, options.table);
  switch (options.format) {
    case Format::json: return as_json(result, options.table, options.dialect);
    case Format::csv: return as_csv(result, options.table);
    case Format::markdown: return as_markdown(layout_for(result, options));
    case Format::latex: return as_latex(layout_for(result, options));
    case Format::html: return as_html(layout_for(result, options));
    case Format::docx: return as_docx(layout_for(result, options));
    case Format::xlsx: return as_xlsx(layout_for(result, options));
    case Format::text: break;
  }
  return as_text(layout_for(result, options));
}

std::string render(const Table& table, const OutputOptions& options) {
  OutputOptions alone = options;
  alone.table = table.name();
  return render(Result{.verb = Verb::report, .tables = {table}}, alone);
}

std::ostream& operator<<(std::ostream& stream, const Result& result) {
  return stream << render(result);
}

std::ostream& operator<<(std::ostream& stream, const Table& table) {
  return stream << render(table);
}

}  // namespace logitude
