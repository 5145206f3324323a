#pragma once

#include <string_view>

#include "report/layout.hpp"
#include "report/wording.hpp"

namespace logitude {

/// A whole result as a reader is to see it: heading, grids, words and notes.
Layout layout_of(const Wording& words, Dialect dialect);

/// One part alone: a table, "summary" or "paragraphs". Throws if the result has no such part.
Layout layout_of(const Wording& words, std::string_view part);

/// Throws, listing the parts that there are, unless `layout_of` knows this one.
void check_part(const Result& result, std::string_view part);

}  // namespace logitude
