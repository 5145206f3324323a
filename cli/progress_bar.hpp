#pragma once

#include <functional>

#include "logitude/resources.hpp"

namespace logitude::cli {

/// Draws a bar on standard error once the work has lasted a second. Empty if that is no terminal.
std::function<void(const Progress&)> progress_bar();

/// Leaves the terminal as if there had been no bar. Safe in a signal handler.
void erase_progress_bar() noexcept;

}  // namespace logitude::cli
