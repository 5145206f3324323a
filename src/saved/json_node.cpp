#include "saved/json_node.hpp"

#include <nlohmann/json.hpp>

#include "base/message.hpp"
#include "base/missing.hpp"

namespace logitude {

using nlohmann::json;

JsonNode JsonNode::parse(std::string_view text) {
  try {
    return {std::make_shared<const json>(json::parse(text.data(), text.data() + text.size())), ""};
  } catch (const json::parse_error& error) {
    throw Damage{error.byte > text.size() ? "it ends too soon"
                                          : say("it is not JSON from byte {}",
                                                with_commas(static_cast<double>(error.byte)))};
  } catch (const json::out_of_range&) {
    throw Damage{"it has a number that is too large"};
  }
}

bool JsonNode::is_null() const { return value_->is_null(); }
bool JsonNode::is_text() const { return value_->is_string(); }
bool JsonNode::is_list() const { return value_->is_array(); }
bool JsonNode::has(const char* key) const { return value_->contains(key); }

JsonNode JsonNode::operator[](const char* key) const {
  if (!has(key)) throw Damage{say("'{}' is missing", key)};
  return {{value_, &value_->at(key)}, key};
}

std::vector<JsonNode> JsonNode::items() const {
  if (!is_list()) fail("a list");
  std::vector<JsonNode> all;
  for (const json& item : *value_) all.push_back({{value_, &item}, key_});
  return all;
}

double JsonNode::number() const {
  if (value_->is_number()) return value_->get<double>();
  if (is_null()) return missing;
  if (is_text() && text() == "Infinity") return infinity;
  if (is_text() && text() == "-Infinity") return -infinity;
  fail("a number");
}

std::uint64_t JsonNode::whole() const {
  if (!value_->is_number_unsigned()) fail("a whole number");
  return value_->get<std::uint64_t>();
}

bool JsonNode::flag() const {
  if (!value_->is_boolean()) fail("true or false");
  return value_->get<bool>();
}

const std::string& JsonNode::text() const {
  if (!is_text()) fail("text");
  return value_->get_ref<const std::string&>();
}

void JsonNode::fail(std::string_view expected) const {
  throw Damage{say("'{}' has something else where {} belongs", key_, expected)};
}

}  // namespace logitude
