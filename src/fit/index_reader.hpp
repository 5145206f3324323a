#pragma once

#include "design/design_reader.hpp"
#include "fit/specification.hpp"

namespace logitude {

/// Walks a sample, and gives the working matrix of one index on each block.
class IndexReader {
 public:
  /// The index must outlive the reader.
  IndexReader(const Sample& sample, const Index& index, const Schema& schema,
              Counts counts = Counts::together)
      : rows(sample, schema, counts),
        designs_(rows),
        design_(designs_.add(index.design, index.design.parts)),
        working_(index.basis),
        places_(index.basis.places()) {}

  const BlockMatrix& matrix() { return working_.extend(designs_.matrix(design_)); }

  /// What belongs to the parameters, of totals over the working columns.
  [[nodiscard]] Matrix by_parameter(const Matrix& totals) const {
    return totals.select(places_, places_);
  }
  [[nodiscard]] Vector by_parameter(const ByColumn& totals) const {
    Vector own;
    for (const std::size_t place : places_) own.push_back(totals.values()[place]);
    return own;
  }

  RowReader rows;

 private:
  DesignReader designs_;
  DesignReader::Handle design_;
  WorkingReader working_;
  std::vector<std::size_t> places_;
};

}  // namespace logitude
