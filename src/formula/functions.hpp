#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formula/expression.hpp"
#include "formula/kernels.hpp"

namespace logitude {

/// A function that can be evaluated on rows.
struct Function {
  using Arguments = std::span<const Expression>;

  std::string_view name;
  /// R's names for the arguments. A resolved call has one argument for each.
  std::vector<std::string_view> parameters;
  RowKernel evaluate = nullptr;  ///< Null for `cut`, whose kernel depends on its arguments.
  /// The derivative of a call, from its arguments and theirs. Null if it is flat between jumps.
  Expression (*derivative)(Arguments arguments, Arguments derivatives) = nullptr;
};

/// Null if there is no such function.
const Function* find_function(std::string_view name);
std::vector<std::string> function_names();

/// The chain rule's product. It is 0 wherever `inner` is a branch that is 0, even if `outer` is
/// infinite there, as in sqrt(pmax(x, 0)).
Expression chained(const Expression& outer, const Expression& inner);

}  // namespace logitude
