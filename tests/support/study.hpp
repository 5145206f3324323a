#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "logitude/model.hpp"

namespace logitude::testing {

/// Generated rows with something of everything:
///
///     y         yes/no, as 0 and 1        choice   one of "bus", "car" and "walk"
///     x, z      normal                    size     positive
///     d         0 or 1                    g, h     text with 4 and 2 levels
///     family    groups of about 5 rows    region   3 strata of families
///     w         sampling weights          f        frequencies from 1 to 3
std::vector<Column> study(std::size_t rows, std::uint64_t seed = 1);

std::vector<double> numbers_in(const std::vector<Column>& columns, const std::string& name);
/// The given rows of every column, in that order.
std::vector<Column> pick(const std::vector<Column>& columns, const std::vector<std::size_t>& rows);

/// Expects the same estimates and standard errors, row by row, to a share of the standard error.
void expect_same(const Table& actual, const Table& expected, double tolerance = 1e-8);
/// The estimate, or another column, of a term.
double cell(const Table& table, const std::string& term, const std::string& column = "estimate");
bool has_note(const Result& result, const std::string& code);

}  // namespace logitude::testing
