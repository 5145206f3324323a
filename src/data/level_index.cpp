#include "data/level_index.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/memory.hpp"
#include "base/message.hpp"
#include "data/numeral.hpp"
#include "data/spelling.hpp"

namespace logitude {

LevelIndex::LevelIndex(std::size_t expected) : slots_(std::bit_ceil((2 * expected) + 1)) {
  levels_.reserve(expected);
}

std::int32_t LevelIndex::code_of(std::string_view text) {
  if (2 * levels_.size() >= slots_.size()) grow();
  const auto hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(text));
  for (std::size_t i = hash;; ++i) {
    Slot& slot = slots_[i & (slots_.size() - 1)];
    if (slot.code < 0) {
      slot = {hash, static_cast<std::int32_t>(levels_.size())};
      levels_.emplace_back(text);
      characters_ += text.size();
      return slot.code;
    }
    if (slot.hash == hash && levels_[slot.code] == text) return slot.code;
  }
}

void LevelIndex::require_room(const std::string& column, const Resources& resources) const {
  constexpr std::size_t copies = 6;
  const auto bytes = static_cast<double>(copies * (characters_ + (sizeof(std::string) * size())));
  if (fits_in_memory(bytes, resources)) return;
  const auto is_numeral = [](auto& text) {
    return text.empty() || parse_numeral(trimmed(text), DecimalMark::point).has_value();
  };
  std::string remedy = "Raise it, or store the column as whole numbers.";
  const auto word = std::ranges::find_if_not(levels_, is_numeral);
  if (word != levels_.end() && is_numeral(levels_.back())) {
    remedy = say("It is read as text because it has '{}'. If that means missing, give {}.",
                 excerpt(*word), option("na", say("{}={}", column, excerpt(*word))));
  }
  require_memory(bytes, resources, say("Each distinct text in column '{}'", column), remedy);
}

std::vector<std::string> LevelIndex::release() {
  slots_ = {};
  characters_ = 0;
  return std::exchange(levels_, {});
}

void LevelIndex::grow() {
  std::vector<Slot> larger(std::max<std::size_t>(256, 4 * slots_.size()));
  const std::size_t mask = larger.size() - 1;
  for (const Slot slot : slots_) {
    if (slot.code < 0) continue;
    std::size_t i = slot.hash & mask;
    while (larger[i].code >= 0) i = (i + 1) & mask;
    larger[i] = slot;
  }
  slots_ = std::move(larger);
}

}  // namespace logitude
