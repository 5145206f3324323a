#include "logitude/result.hpp"

#include <algorithm>

#include "base/message.hpp"
#include "base/missing.hpp"

namespace logitude {

void Summary::set(std::string_view name, double value) {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  if (found == entries_.end()) {
    entries_.push_back({std::string(name), value});
  } else {
    found->value = value;
  }
}

double Summary::operator[](std::string_view name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  return found == entries_.end() ? missing : found->value;
}

const Table* Result::find(std::string_view name) const {
  const auto found = std::ranges::find(tables, name, &Table::name);
  return found == tables.end() ? nullptr : &*found;
}

const Table& Result::operator[](std::string_view name) const {
  if (const Table* table = find(name)) return *table;
  if (tables.empty())
    throw RequestError{say("There is no table '{}': this result has none.", name)};
  std::vector<std::string> names;
  for (const Table& table : tables) names.push_back(table.name());
  throw RequestError{say("There is no table '{}'. This result has {}.{}", name, listed(names),
                         suggestion(name, names))};
}

}  // namespace logitude
