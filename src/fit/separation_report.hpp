#pragma once

#include <string>
#include <vector>

#include "fit/separation.hpp"

namespace logitude {

/// The refusal of separated data, with all that is needed to go on without the separated rows.
class SeparationError : public NoAnswerError {
 public:
  struct Finding {
    std::string causes;  ///< "the event never occurs where site is south (40 rows)".
    std::size_t rows = 0;
    bool complete = false;
    std::vector<Expression> spared;
  };

  SeparationError(Message message, Finding found)
      : NoAnswerError(std::move(message)), finding(std::move(found)) {}

  Finding finding;
};

/// Throws SeparationError if the fit's outcomes are separated.
void refuse_separation(const Fit& fit, const Runner& runner);

}  // namespace logitude
