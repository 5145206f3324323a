#pragma once

#include <string>

namespace logitude {

/// Appends the shortest text that reads back as the same finite number. Whole numbers have no
/// fraction.
void append_exact(std::string& out, double value);

}  // namespace logitude
