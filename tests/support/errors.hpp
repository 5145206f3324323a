#pragma once

#include <functional>
#include <string>

#include "logitude/error.hpp"

namespace logitude::testing {

/// The message, as the command would spell it, of the `Thrown` that `action` throws.
template <class Thrown>
std::string message_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Thrown& error) {
    return error.message().spelled(Dialect::command);
  }
  return "(nothing was thrown)";
}

}  // namespace logitude::testing
