#pragma once

#include <string>
#include <string_view>

namespace logitude {

/// Loads libNAME.so for good, from where the program's shared libraries are, and returns its symbol
/// NAME_module. If it is not installed, a DataError says that `users` need it.
const void* load_module(const std::string& name, std::string_view users);

}  // namespace logitude
