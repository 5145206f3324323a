#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace logitude {

/// How far one stage of the work has come.
struct Progress {
  std::string_view stage;  ///< "Reading", "Fitting".
  double fraction = 0;     ///< From 0 to 1. A stage of several passes starts again with each.
};

/// What a computation may use. Nothing here changes its result.
struct Resources {
  unsigned threads = 0;  ///< 0 for every core that the process may use.
  /// Called often, and only on the calling thread. Throw from it to stop the work.
  std::function<void(const Progress&)> on_progress;
  /// In bytes, past which the data stream from temporary files. 0 for three quarters of what the
  /// machine, or its container, has to spare.
  std::size_t memory = 0;
};

}  // namespace logitude
