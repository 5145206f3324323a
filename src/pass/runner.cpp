#include "pass/runner.hpp"

#include "base/memory.hpp"

namespace logitude {

void Runner::require_room_for_clusters(double bytes) const {
  // An array that grows is copied, and so is there twice for a moment.
  require_memory(2 * bytes, resources_, "A total for each cluster and coefficient",
                 "Raise it, or use fewer coefficients or wider clusters.");
}

}  // namespace logitude
