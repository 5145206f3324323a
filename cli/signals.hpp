#pragma once

#include "logitude/data.hpp"

namespace logitude::cli {

/// Makes Ctrl-C, `kill`, a closed terminal and a closed pipe remove unfinished files and the
/// progress bar. The process still dies of the signal, in silence, as shells expect.
void tidy_up_on_signals();

/// A mapped file that is cut short raises SIGBUS. This makes it a message that names the file.
void watch_files_of(const Data& data);

}  // namespace logitude::cli
