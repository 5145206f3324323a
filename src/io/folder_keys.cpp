#include "io/folder_keys.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <map>

#include "base/message.hpp"

namespace logitude {
namespace {

/// Hive writes a character that a path cannot have as % and its code.
std::string unescaped(std::string_view text) {
  std::string plain;
  for (const char* c = text.begin(); c != text.end(); ++c) {
    unsigned code = 0;
    const bool is_escape =
        *c == '%' && text.end() - c > 2 && std::from_chars(c + 1, c + 3, code, 16).ptr == c + 3;
    plain += is_escape ? static_cast<char>(code) : *c;
    if (is_escape) c += 2;
  }
  return plain == "__HIVE_DEFAULT_PARTITION__" ? "" : plain;
}

std::map<std::string, std::string> keys_in(const std::filesystem::path& file) {
  std::map<std::string, std::string> keys;
  for (const std::string folder : file.parent_path()) {
    const std::size_t sign = folder.find('=');
    if (sign == std::string::npos || sign == 0) continue;
    keys[unescaped(folder.substr(0, sign))] = unescaped(folder.substr(sign + 1));
  }
  return keys;
}

}  // namespace

std::vector<Column> key_columns(const std::vector<std::string>& paths, std::size_t shared) {
  std::map<std::string, std::vector<std::string>> values;
  for (const std::string& path : paths) {
    const auto keys = keys_in(path.substr(shared));
    const auto name = [](const auto& entry) { return entry.first; };
    if (&path != paths.data() && !std::ranges::equal(keys, values, {}, name, name)) {
      throw DataError{
          say("'{}' and '{}' are not in the same key=value folders. Move one, or give a glob that "
              "leaves it out.",
              paths.front(), path)};
    }
    for (const auto& [key, value] : keys) values[key].push_back(value);
  }
  std::vector<Column> columns;
  for (const auto& [key, texts] : values) columns.push_back(Column::text(key, texts));
  return columns;
}

}  // namespace logitude
