#include "family/links.hpp"

#include <array>

namespace logitude {

// A link is its own file and one line here.
#define LOGITUDE_LINKS(LINK) \
  LINK(logit_link)           \
  LINK(probit_link)          \
  LINK(cloglog_link)         \
  LINK(lpm_link)

#define LOGITUDE_DECLARE(make) Link make();
LOGITUDE_LINKS(LOGITUDE_DECLARE)

std::span<const Link> links() {
#define LOGITUDE_CALL(make) make(),
  static const std::array all{LOGITUDE_LINKS(LOGITUDE_CALL)};
  return all;
}

}  // namespace logitude
