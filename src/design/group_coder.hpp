#pragma once

#include <span>
#include <vector>

#include "design/factor.hpp"
#include "formula/evaluator.hpp"

namespace logitude {

/// Numbers the combinations of some factors' levels, with the last factor changing fastest.
class GroupCoder {
 public:
  GroupCoder(std::span<const Factor> factors, Evaluator& evaluator, const Schema& schema);

  /// Whether there are no factors, so that every row is in group 0.
  [[nodiscard]] bool empty() const { return factors_.empty(); }
  [[nodiscard]] std::size_t count() const { return count_; }
  /// The group of each row of the evaluator's block, or -1 for none. Valid until the next call.
  const std::int32_t* code(std::size_t rows);

 private:
  struct Coder {
    Evaluator::Slot slot;
    LevelCoder coder;
    std::int32_t levels;
  };

  Evaluator& evaluator_;
  std::vector<Coder> factors_;
  std::size_t count_ = 1;
  std::vector<std::int32_t> levels_;
  std::vector<std::int32_t> groups_;
};

}  // namespace logitude
