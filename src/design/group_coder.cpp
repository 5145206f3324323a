#include "design/group_coder.hpp"

#include "formula/resolve.hpp"

namespace logitude {

GroupCoder::GroupCoder(std::span<const Factor> factors, Evaluator& evaluator, const Schema& schema)
    : evaluator_(evaluator) {
  for (const Factor& factor : factors) {
    factors_.push_back({evaluator.add(factor.expression),
                        LevelCoder(factor.levels, field_of(factor.expression, schema)),
                        static_cast<std::int32_t>(factor.levels.size())});
    count_ *= factor.levels.size();
  }
}

const std::int32_t* GroupCoder::code(std::size_t rows) {
  levels_.resize(rows);
  groups_.assign(rows, 0);
  for (const Coder& factor : factors_) {
    factor.coder.code(evaluator_.values(factor.slot), rows, levels_.data());
    const std::int32_t width = factor.levels;
    for (std::size_t i = 0; i < rows; ++i) {
      groups_[i] = groups_[i] < 0 || levels_[i] < 0 ? -1 : (groups_[i] * width) + levels_[i];
    }
  }
  return groups_.data();
}

}  // namespace logitude
