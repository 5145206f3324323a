#include "logitude/column.hpp"

#include <unordered_map>

namespace logitude {
namespace {

template <class T>
Chunk owning(std::vector<T> values, Chunk::Storage storage) {
  auto owner = std::make_shared<const std::vector<T>>(std::move(values));
  return {.values = owner->data(), .size = owner->size(), .storage = storage, .owner = owner};
}

}  // namespace

Column Column::numbers(std::string name, std::vector<double> values) {
  return {{.name = std::move(name)}, {owning(std::move(values), Chunk::Storage::f64)}};
}

Column Column::coded(std::string name, std::vector<std::int32_t> codes,
                     std::vector<std::string> levels) {
  return {{.name = std::move(name), .kind = Field::Kind::text, .levels = std::move(levels)},
          {owning(std::move(codes), Chunk::Storage::i32)}};
}

Column Column::text(std::string name, const std::vector<std::string>& values) {
  std::unordered_map<std::string_view, std::int32_t> code_of{{"", -1}};
  std::vector<std::string> levels;
  std::vector<std::int32_t> codes;
  codes.reserve(values.size());
  for (const std::string& value : values) {
    const auto [entry, is_new] = code_of.try_emplace(value, levels.size());
    if (is_new) levels.push_back(value);
    codes.push_back(entry->second);
  }
  return coded(std::move(name), std::move(codes), std::move(levels));
}

std::size_t Column::size() const {
  std::size_t total = 0;
  for (const Chunk& chunk : chunks) total += chunk.size;
  return total;
}

}  // namespace logitude
