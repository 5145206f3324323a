#pragma once

#include <functional>

#include "fit/gram_pass.hpp"

namespace logitude {

/// A working basis, and the mean cross-products of its columns.
struct Conditioning {
  WorkingBasis basis;
  Matrix mean_products;
};

/// Tests the columns in formula order, and drops each that earlier ones explain to within 1e-11 of
/// its size. That is the test on the diagonal of a QR decomposition.
///
/// Cross-products alone would square the condition number. So a column that they show to be nearly
/// explained is replaced by its residual, computed row by row, and `gram_of` is asked again. An
/// ordinary design needs one call.
///
/// With `implicit_constant`, column 0 explains others as usual but gets no parameter.
Conditioning condition(std::size_t columns, const std::function<Gram(const WorkingBasis&)>& gram_of,
                       bool implicit_constant = false);

}  // namespace logitude
