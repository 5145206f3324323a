#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace logitude {

struct Token {
  enum class Kind { end, number, text, name, level, symbol };

  Kind kind = Kind::end;
  std::string text;  ///< Without quotes, backticks or brackets. For a number, TRUE, FALSE or empty.
  double value = 0;
  std::size_t position = 0;  ///< Of its first byte.

  [[nodiscard]] bool is(std::string_view symbol) const {
    return kind == Kind::symbol && text == symbol;
  }
};

/// Splits the text of a formula or an expression into tokens.
class Lexer {
 public:
  /// Errors call the text `what`. Both must outlive the lexer.
  Lexer(std::string_view source, std::string_view what);

  Token next();

  /// Throws a RequestError that shows the text with a mark under `position`.
  [[noreturn]] void fail(std::size_t position, std::string_view problem) const;

 private:
  [[nodiscard]] std::string_view rest() const { return source_.substr(position_); }
  void skip_space();
  Token number();
  Token word();
  Token level();
  Token symbol();
  std::string delimited();

  std::string_view source_;
  std::string_view what_;
  std::size_t position_ = 0;
};

/// Whether `name` can be written without backticks.
bool is_plain_name(std::string_view name);
/// Whether `level` can be written between square brackets without quotes.
bool is_plain_level(std::string_view level);
/// The finite number that the whole of `text` spells, if it does.
std::optional<double> numeral_value(std::string_view text);

}  // namespace logitude
