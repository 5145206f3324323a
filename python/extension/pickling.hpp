#pragma once

#include <string>
#include <string_view>

#include "logitude/result.hpp"

namespace logitude::python {

/// A result as bytes, which only this release reads back.
std::string pickled(const Result& result);
Result unpickled(std::string_view bytes);

}  // namespace logitude::python
