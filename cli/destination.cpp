#include "destination.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>

#include "base/message.hpp"
#include "logitude/read.hpp"

namespace logitude::cli {
namespace {

struct Extension {
  std::string_view name;
  Format format;
};

constexpr std::array extensions{
    Extension{".txt", Format::text},  Extension{".json", Format::json},
    Extension{".csv", Format::csv},   Extension{".md", Format::markdown},
    Extension{".tex", Format::latex}, Extension{".html", Format::html},
    Extension{".docx", Format::docx}, Extension{".xlsx", Format::xlsx}};

Format format_of(const Request& request) {
  const auto& [file, format, quiet] = request.delivery;
  const std::string extension = extension_of(file);
  if (extension == ".parquet") {
    // It has the columns of CSV, and streams as CSV does.
    if (request.margins.rows && !format && request.output.table.empty() && !request.output.digits) {
      return Format::csv;
    }
    throw RequestError(say("Parquet holds a result for each row. It needs {}, and no {}, {} or {}.",
                           option("rows"), option("format"), option("table"), option("digits")));
  }
  const auto* known = std::ranges::find(extensions, extension, &Extension::name);
  if (known != extensions.end()) {
    // Every format that has a name is text, and so may go into a .txt file.
    if (!format || *format == known->format || known->format == Format::text) {
      return format.value_or(known->format);
    }
    throw RequestError(say("{} does not match the extension of '{}'. Change one of them.",
                           option("format"), file));
  }
  if (format || extension.empty()) {
    return format.value_or(request.margins.rows ? Format::csv : Format::text);
  }
  std::vector<std::string> names;
  for (const Extension& each : extensions) names.emplace_back(each.name);
  throw RequestError(say("Cannot tell the format of '{}'. End its name in {}, or add {}.", file,
                         listed(names, "or"), option("format")));
}

OutputOptions output_options(const Request& request) {
  OutputOptions options = request.output;
  options.format = format_of(request);
  options.dialect = Dialect::command;
  check_output_options(options);
  return options;
}

}  // namespace

std::string extension_of(const std::string& path) {
  const std::size_t dot = path.find_last_of("./");
  if (dot == std::string::npos || path[dot] != '.') return "";
  std::string extension = path.substr(dot);
  for (char& letter : extension) letter = std::tolower(static_cast<unsigned char>(letter));
  return extension;
}

AtomicFile open_output(const std::string& path, const std::string& input) {
  const bool is_standard = path == "-";
  for (const std::string& file : files_of(input)) {
    if (!would_replace(is_standard ? "/dev/stdout" : path, file == "-" ? "/dev/stdin" : file))
      continue;
    throw RequestError(
        say("The output would overwrite the data, '{}'. Choose another file.", file));
  }
  return is_standard ? AtomicFile::standard_output() : AtomicFile(path);
}

Destination::Destination(const Request& request, const std::string& input)
    : options_(output_options(request)),
      streams_(request.margins.rows && options_.format == Format::csv && options_.table.empty()),
      quiet_(request.delivery.quiet),
      file_(open_output(request.delivery.file, input)) {
  if (extension_of(request.delivery.file) == ".parquet") {
    parquet_.emplace([this](std::string_view bytes) { file_.write(bytes); });
  }
}

RowSink Destination::row_sink() {
  if (!streams_) return {};
  if (parquet_) return [this](const Table& piece) { parquet_->write(piece); };
  return csv_sink([this](std::string_view bytes) { file_.write(bytes); });
}

void Destination::deliver(const Result& result) {
  if (!streams_) file_.write(render(result, options_));
  if (parquet_) parquet_->commit();
  file_.commit();
  const bool holds_notes =
      options_.format == Format::json || (options_.format != Format::csv && options_.table.empty());
  if (holds_notes || quiet_) return;
  for (const Note& note : result.notes) {
    std::fprintf(stderr, "Note: %s\n", note.message.spelled(Dialect::command).c_str());
  }
}

}  // namespace logitude::cli
