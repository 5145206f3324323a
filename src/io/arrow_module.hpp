#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "io/formats.hpp"
#include "logitude/table.hpp"

namespace logitude {

/// Turns the pieces of a table into the bytes of a file.
class TableEncoder {
 public:
  using Output = std::function<void(std::string_view bytes)>;

  virtual ~TableEncoder() = default;
  virtual void add(const Table& piece) = 0;
  virtual void finish() = 0;
};

/// `kept`. The module has its own copy of the engine, and must use the program's record of memory.
using Keeper = Chunk(Chunk, const Resources&);
using ArrowReader = Extract(const Input&, const ColumnRequest&, const DataOptions&,
                            const Resources&, Keeper&);

/// What the module built from io/arrow offers.
struct ArrowModule {
  ArrowReader* read_parquet;
  ArrowReader* read_feather;
  std::unique_ptr<TableEncoder> (*parquet_encoder)(TableEncoder::Output output);
};

/// Loads the module, and Arrow with it, on the first call. Throws DataError if it is not installed.
const ArrowModule& arrow_module();

}  // namespace logitude
