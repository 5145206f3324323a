#include "logitude/version.hpp"

namespace logitude {

std::string_view version() { return LOGITUDE_VERSION; }

}  // namespace logitude
