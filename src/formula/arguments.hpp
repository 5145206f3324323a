#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "formula/expression.hpp"

// Reading the arguments of a call as typed. Each fault is a RequestError that quotes the call.
namespace logitude {

/// The argument of `call` for each of `parameters`, by name or else by position as in R, and null
/// where there is none. The first `required` must be there.
std::vector<const Expression*> match_arguments(const Expression& call,
                                               std::span<const std::string_view> parameters,
                                               std::size_t required);

/// The constants that `c(1, 2)`, `1:5`, `seq(20, 60, 10)` or a single constant stands for.
std::vector<Expression> constants_in(const Expression& list);

/// Refuses `list` if it has led to more values than the limit.
void require_few_values(std::size_t count, const Expression& list);

/// The constants of a list where they must be numbers, none of them NA. Errors call the argument
/// `parameter`.
std::vector<double> numbers_in(const Expression& list, std::string_view parameter);

/// An argument that must be TRUE or FALSE, and is `otherwise` if it is null.
bool flag_in(const Expression* argument, std::string_view parameter, bool otherwise);

}  // namespace logitude
