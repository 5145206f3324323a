#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/json_text.hpp"
#include "base/message.hpp"
#include "numeric/matrix.hpp"
#include "saved/expression_format.hpp"

// Two archives, so that one description of a format both writes and reads it. A struct is described
// by `members(archive, value)`, which calls `archive("key", value.member)` for each member, and an
// enumeration by `spellings(value)`.
namespace logitude {

template <class Enumeration>
struct Spelled {
  std::string word;
  Enumeration value;
};

template <class T>
concept Optional = std::same_as<T, std::optional<typename T::value_type>>;
template <class T>
concept Listed = std::same_as<T, std::vector<typename T::value_type>>;

class JsonWriter {
 public:
  template <class T>
  static std::string document(T& value) {
    JsonWriter writer;
    writer.write(value);
    return std::move(writer.out_ += '\n');
  }

  template <class T>
  void operator()(const char* key, T& value) {
    start_line();
    out_ += say("\"{}\": ", key);
    write(value);
  }

 private:
  void start_line() {
    if (out_.back() != '{' && out_.back() != '[') out_ += ',';
    out_.append("\n").append(2 * depth_, ' ');
  }

  template <class Fill>
  void indented(char open, char close, const Fill& fill) {
    out_ += open;
    ++depth_;
    fill();
    --depth_;
    if (out_.back() != open) out_.append("\n").append(2 * depth_, ' ');
    out_ += close;
  }

  void write(bool flag) { out_ += flag ? "true" : "false"; }
  void write(double number) { append_json_number(out_, number); }
  void write(std::string& text) { out_ += json_string(text); }
  void write(Message& message) { out_ += json_string(message.unspelled()); }
  void write(Value& value) { out_ += json_value(value); }
  void write(Expression& expression) { out_ += expression_json(expression); }

  void write(Matrix& matrix) {
    std::vector<Vector> columns;
    for (std::size_t j = 0; j < matrix.columns(); ++j) {
      columns.emplace_back(matrix.column(j).begin(), matrix.column(j).end());
    }
    write(columns);
  }

  template <class T>
  void write_list(std::vector<T>& items) {
    if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
      out_ += '[';
      for (T& item : items) {
        if (&item != items.data()) out_ += ", ";
        write(item);
      }
      out_ += ']';
    } else {
      indented('[', ']', [&] {
        for (T& item : items) {
          start_line();
          write(item);
        }
      });
    }
  }

  template <class T>
  void write(T& value) {
    if constexpr (std::is_integral_v<T>) {
      out_ += std::to_string(value);
    } else if constexpr (std::is_enum_v<T>) {
      const auto all = spellings(value);
      out_ += json_string(std::ranges::find(all, value, &Spelled<T>::value)->word);
    } else if constexpr (Optional<T>) {
      value ? write(*value) : void(out_ += "null");
    } else if constexpr (Listed<T>) {
      write_list(value);
    } else {
      indented('{', '}', [&] { members(*this, value); });
    }
  }

  std::string out_;
  std::size_t depth_ = 0;
};

class JsonReader {
 public:
  explicit JsonReader(JsonNode object) : object_(std::move(object)) {}

  template <class T>
  void operator()(const char* key, T& value) {
    read(object_[key], value);
  }

 private:
  static void read(const JsonNode& node, bool& flag) { flag = node.flag(); }
  static void read(const JsonNode& node, double& number) { number = node.number(); }
  static void read(const JsonNode& node, std::string& text) { text = node.text(); }
  static void read(const JsonNode& node, Message& message) { message = node.text(); }
  static void read(const JsonNode& node, Expression& x) { x = read_expression(node); }

  static void read(const JsonNode& node, Value& value) {
    if (!node.is_null()) value = node.is_text() ? Value(node.text()) : Value(node.number());
  }

  static void read(const JsonNode& node, Matrix& matrix) {
    std::vector<Vector> columns;
    read(node, columns);
    if (columns.empty()) return;
    for (const Vector& column : columns) {
      if (column.size() != columns[0].size()) node.fail("a list of equally long lists");
    }
    matrix = Matrix(columns[0].size(), columns.size());
    for (std::size_t j = 0; j < columns.size(); ++j) {
      std::ranges::copy(columns[j], matrix.column(j).begin());
    }
  }

  template <class T>
  static T choice(const JsonNode& node) {
    std::vector<std::string> words;
    for (const Spelled<T>& spelled : spellings(T{})) {
      if (spelled.word == node.text()) return spelled.value;
      words.push_back(spelled.word);
    }
    node.fail(listed(words, "or"));
  }

  template <class T>
  static void read(const JsonNode& node, T& value) {
    if constexpr (std::is_integral_v<T>) {
      if (!std::in_range<T>(node.whole())) node.fail("a smaller number");
      value = static_cast<T>(node.whole());
    } else if constexpr (std::is_enum_v<T>) {
      value = choice<T>(node);
    } else if constexpr (Optional<T>) {
      node.is_null() ? value.reset() : read(node, value.emplace());
    } else if constexpr (Listed<T>) {
      for (const JsonNode& item : node.items()) read(item, value.emplace_back());
    } else {
      JsonReader reader(node);
      members(reader, value);
    }
  }

  JsonNode object_;
};

}  // namespace logitude
