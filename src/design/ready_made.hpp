#pragma once

#include <span>
#include <vector>

#include "design/design.hpp"
#include "design/variable.hpp"

namespace logitude {

/// A variable that the data hold as a multiple of the square or product of others, as `age2` may be
/// of `age`. The model takes them as unrelated, yet one cannot move without the other.
struct ReadyMade {
  Expression variable;
  Expression product;  ///< With its multiple.

  [[nodiscard]] bool involves(const Expression& other) const;
  /// Whether the variable still is the product, in a scenario.
  [[nodiscard]] bool holds_in(const Scenario& scenario) const;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(variable, product);
  }
};

/// Whether `variable` is made of others, or another of it.
bool is_tied(const Expression& variable, std::span<const ReadyMade> relations);

/// Finds them among the variables of a sample of `rows` rows, and notes the formula to write.
std::vector<ReadyMade> find_ready_made(std::span<const Variable> variables, const Sample& sample,
                                       std::size_t rows, const Runner& runner,
                                       std::vector<Note>& notes);

}  // namespace logitude
