#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "logitude/table.hpp"

namespace logitude {

/// Writes a table to a Parquet file piece by piece, in memory that does not grow with its length.
/// The file appears at `commit`, whole, or not at all. It is in the library `logitude::io`.
///
///     ParquetWriter file("predictions.parquet");
///     const RowSink sink = [&](const Table& piece) { file.write(piece); };
///
/// Columns have the names that they have in CSV, and a missing value is a null.
class ParquetWriter {
 public:
  /// Throws DataError at once if `path` cannot be written.
  explicit ParquetWriter(const std::string& path);
  /// Hands the bytes to `write`, in order, in place of making a file.
  explicit ParquetWriter(std::function<void(std::string_view bytes)> write);
  ~ParquetWriter();

  /// Every piece has the same columns.
  void write(const Table& piece);
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace logitude
