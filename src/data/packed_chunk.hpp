#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "logitude/column.hpp"

// A chunk as bytes that can be read where they lie, by the same build.
namespace logitude {

std::size_t width_of(Chunk::Storage storage);

/// Whole numbers are stored in the narrowest type that holds them all. The size is a multiple of 8.
std::string packed(const Chunk& chunk);

/// A view of a copy of `bytes` that starts at `copy`, which is not read here.
Chunk unpacked(std::string_view bytes, const char* copy, std::shared_ptr<const void> owner);

}  // namespace logitude
