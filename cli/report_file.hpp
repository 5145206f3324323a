#pragma once

#include <span>
#include <string>

#include "logitude/arguments.hpp"

namespace logitude::cli {

/// Does all of `logitude report`. `operands` are the data and the formulas, and `words` is the
/// whole command line after the program's name.
void write_report(const Request& request, std::span<const std::string> operands,
                  std::span<const std::string> words);

}  // namespace logitude::cli
