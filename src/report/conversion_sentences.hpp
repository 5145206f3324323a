#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "logitude/table.hpp"

namespace logitude {

/// The table of `convert` in words. `given` is the column that the others were computed from.
std::vector<std::string> conversion_sentences(const Table& conversions, std::string_view given);

}  // namespace logitude
