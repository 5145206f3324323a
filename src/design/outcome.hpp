#pragma once

#include <string>

#include "design/census.hpp"
#include "design/level.hpp"

namespace logitude {

/// The left side of a formula.
class Outcome {
 public:
  Outcome(const Expression& typed, const Schema& schema);

  [[nodiscard]] const Named& named() const { return named_; }

  void ask_for(CensusRequest& request) const;

  /// Decides which value is the event, and makes the census's sample yield 1 for it and 0 for the
  /// other. Returns its label, which is empty for a condition that holds and for counts.
  std::string code_event(const std::string& chosen, Census& census) const;

  /// Makes the census's sample yield each value's position among those returned. The base comes
  /// first: it is `chosen`, or else the first level.
  std::vector<Level> code_outcomes(const std::string& chosen, Census& census) const;

 private:
  [[nodiscard]] std::vector<Level> levels_in(const Census& census) const;

  const Schema& schema_;
  Named named_;
  std::optional<std::pair<Named, Named>> counts_;
};

/// The events of a sample whose event is coded.
struct Events {
  double weight = 0;
  double count = 0;
};

Events count_events(const Sample& sample, const Runner& runner);

}  // namespace logitude
