#pragma once

#include <optional>
#include <string>

#include "base/atomic_file.hpp"
#include "logitude/arguments.hpp"
#include "logitude/parquet_writer.hpp"

namespace logitude::cli {

/// The file, or standard output, that takes the result.
class Destination {
 public:
  /// Throws, before any work is done, if the format is unclear, the file cannot be written, or it
  /// is the file `input`.
  Destination(const Request& request, const std::string& input);

  /// Takes a result for each row as it comes. Empty if the format needs them all at once.
  [[nodiscard]] RowSink row_sink();
  [[nodiscard]] bool streams_to_terminal() const { return streams_ && file_.is_terminal(); }

  /// Completes the file. Notes for which it has no place go to standard error.
  void deliver(const Result& result);

 private:
  OutputOptions options_;
  bool streams_;
  bool quiet_;
  AtomicFile file_;
  std::optional<ParquetWriter> parquet_;
};

/// In lower case, with its dot; empty if there is none.
std::string extension_of(const std::string& path);

/// Opens `path`, or standard output if it is "-", unless it is the file `input`.
AtomicFile open_output(const std::string& path, const std::string& input);

}  // namespace logitude::cli
