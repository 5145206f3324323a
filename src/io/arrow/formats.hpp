#pragma once

#include "io/arrow_module.hpp"

namespace logitude {

ArrowReader read_parquet;
ArrowReader read_feather;
std::unique_ptr<TableEncoder> parquet_encoder(TableEncoder::Output output);

}  // namespace logitude
