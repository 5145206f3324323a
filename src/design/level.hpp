#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "design/tally.hpp"

namespace logitude {

/// One value of a variable.
struct Level {
  Expression constant;  ///< As the data hold it.
  Value shown;          ///< As a reader knows it: its label, its text, a date or a number.
  double share = 0;     ///< Of the sample's weight.

  [[nodiscard]] std::string label() const;
};

/// A number as a value of `field`.
Level level_at(double value, const Field& field);

/// The observed values, in the field's declared order if it has one and otherwise sorted.
std::vector<Level> levels_of(const Tally& tally, const Field& field);

std::vector<std::string> labels_of(std::span<const Level> levels);
std::vector<Expression> constants_of(std::span<const Level> levels);
/// Whether every value has a label, which makes a column of numbers a factor.
bool all_labelled(const Tally& tally, const Field& field);

/// The position of the level that a user means, by its label or else by its code.
std::optional<std::size_t> find_level(std::string_view typed, std::span<const Level> levels);
/// Likewise, or a DataError that lists the choices.
std::size_t level_named(std::string_view typed, std::span<const Level> levels,
                        std::string_view variable);

bool equal_ignoring_case(std::string_view a, std::string_view b);

}  // namespace logitude
