#include "io/arrow/formats.hpp"

extern "C" [[gnu::visibility("default")]] const logitude::ArrowModule logitude_arrow_module{
    logitude::read_parquet, logitude::read_feather, logitude::parquet_encoder};
