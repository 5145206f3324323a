#pragma once

#include "formula/expression.hpp"

// Algebra on resolved expressions. Every result is simplified: constants are folded (text and
// conditions too), and adding 0 or multiplying by 1 or 0 leaves no trace.
namespace logitude {

Expression operator+(Expression a, Expression b);
Expression operator-(Expression a, Expression b);
Expression operator*(Expression a, Expression b);
Expression operator/(Expression a, Expression b);

Expression simplified(const Expression& expression);

/// Replaces a node whose arguments are all constants by its value, and leaves any other alone.
void fold_constants(Expression& node);

/// `expression` with `replacement` wherever `part`, a name or a larger subtree, stood.
Expression substitute(const Expression& expression, const Expression& part,
                      const Expression& replacement);

/// The exact derivative with respect to `variable`, a name or a larger subtree. Conditions, `cut`
/// and `year` are flat between their jumps, so theirs is 0.
Expression derivative(const Expression& expression, const Expression& variable);

/// Whether `expression` can jump as `variable` moves, so that its derivative misses some change.
bool jumps_with(const Expression& expression, const Expression& variable);

}  // namespace logitude
