#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

namespace logitude {

/// What is wrong with the text of a saved model, as the middle of a sentence.
struct Damage {
  std::string fault;
};

/// One value in a JSON document. Asking it for what it does not hold throws Damage.
class JsonNode {
 public:
  static JsonNode parse(std::string_view text);

  [[nodiscard]] bool is_null() const;
  [[nodiscard]] bool is_text() const;
  [[nodiscard]] bool is_list() const;
  [[nodiscard]] bool has(const char* key) const;

  /// `key` must outlive the node, which names it in its complaints.
  [[nodiscard]] JsonNode operator[](const char* key) const;
  [[nodiscard]] std::vector<JsonNode> items() const;
  /// Also NaN for null, and the infinities for their names.
  [[nodiscard]] double number() const;
  [[nodiscard]] std::uint64_t whole() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] const std::string& text() const;

  [[noreturn]] void fail(std::string_view expected) const;

 private:
  JsonNode(std::shared_ptr<const nlohmann::json> value, const char* key)
      : value_(std::move(value)), key_(key) {}

  std::shared_ptr<const nlohmann::json> value_;
  const char* key_;
};

}  // namespace logitude
