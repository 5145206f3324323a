#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "logitude/arguments.hpp"

namespace logitude {

/// One value of one option, read as the type that the option needs. Text that is not of that type
/// gets a RequestError that says what is.
class ArgumentValue {
 public:
  ArgumentValue(const Option& option, std::string text) : option_(option), text_(std::move(text)) {}

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool flag() const;
  /// Strictly between 0 and 1.
  [[nodiscard]] double proportion() const;
  [[nodiscard]] std::uint64_t whole(std::uint64_t least, std::uint64_t most) const;
  /// A size with its unit: 500M, 1.5GB.
  [[nodiscard]] std::size_t bytes() const;
  /// Adds a number, or those of a range with a step.
  void add_numbers_to(std::vector<double>& numbers) const;
  /// Adds `VAR=VALUE` to `assignments`, which must not have that variable yet.
  void assign_in(std::vector<Assignment>& assignments) const;

  /// The text, which must be one of the option's choices.
  [[nodiscard]] std::string choice() const { return choices()[position_among_choices()]; }
  /// What the text stands for, given the meaning of each of the option's choices in turn.
  template <class Meaning>
  [[nodiscard]] Meaning choice(std::initializer_list<Meaning> meanings) const {
    return std::data(meanings)[position_among_choices()];
  }

 private:
  [[nodiscard]] std::vector<std::string> choices() const;
  [[nodiscard]] std::size_t position_among_choices() const;
  [[noreturn]] void refuse(std::string_view expected, std::string_view advice = {}) const;

  const Option& option_;
  std::string text_;
};

}  // namespace logitude
