#pragma once

#include <string>

#include "base/atomic_file.hpp"
#include "logitude/arguments.hpp"
#include "logitude/figure.hpp"

namespace logitude::cli {

/// The file that takes a figure.
class PlotFile {
 public:
  /// Throws, before any work is done, if `verb` has no such figure, the format is unclear, or the
  /// file cannot be written or is wanted for something else.
  PlotFile(const Request& request, Verb verb, const std::string& input);

  void write(const Result& result) { file_.write(draw(result, options_)); }
  void commit() { file_.commit(); }

 private:
  FigureOptions options_;
  AtomicFile file_;
};

}  // namespace logitude::cli
