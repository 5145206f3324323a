#include "data/schema.hpp"

#include <algorithm>

#include "base/message.hpp"

namespace logitude {

Schema schema_of(std::span<const Column> columns) {
  Schema schema;
  for (const Column& column : columns) schema.push_back(column.field);
  return schema;
}

std::size_t position_of(std::string_view name, const Schema& schema) {
  const auto found = std::ranges::find(schema, name, &Field::name);
  if (found == schema.end()) throw DataError{say("The data have no column '{}'.", name)};
  return found - schema.begin();
}

}  // namespace logitude
