#pragma once

#include "data/schema.hpp"
#include "formula/expression.hpp"

// The part of `resolve` that brings the two sides of a comparison to one kind of value.
namespace logitude {

/// Resolves `==`, `!=`, `<`, `<=`, `>` or `>=`, whose operands are resolved already.
void resolve_comparison(Expression& node, const Schema& schema);

/// Resolves `%in%`, whose first operand is resolved already.
void resolve_membership(Expression& node, const Schema& schema);

/// Whether a date column is anywhere in `resolved`, so that quoted text beside it is a date.
bool involves_date(const Expression& resolved, const Schema& schema);

/// Whether every level of `text` spells a number.
bool has_numeral_levels(const Expression& text, const Schema& schema);

}  // namespace logitude
