#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "logitude/resources.hpp"

namespace logitude {

/// Numbers distinct texts in the order in which they first appear. It is asked once for every cell
/// of text, so unlike `std::unordered_map` it allocates no node and needs no `std::string` key.
class LevelIndex {
 public:
  LevelIndex() = default;
  /// With room for so many texts.
  explicit LevelIndex(std::size_t expected);

  std::int32_t code_of(std::string_view text);

  [[nodiscard]] std::size_t size() const { return levels_.size(); }
  /// Throws DataError if so many texts, with the copies that an analysis makes, would not fit in
  /// memory. They are the levels of `column`.
  void require_room(const std::string& column, const Resources& resources) const;
  /// The texts by code. The index is left empty.
  std::vector<std::string> release();

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::int32_t code = -1;
  };

  void grow();

  std::vector<Slot> slots_;  // A power of two, at most half full, probed in a line.
  std::vector<std::string> levels_;
  std::size_t characters_ = 0;
};

}  // namespace logitude
