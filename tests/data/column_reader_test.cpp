#include "data/column_reader.hpp"

#include <array>
#include <cmath>

#include <gtest/gtest.h>

namespace logitude {
namespace {

TEST(ColumnReader, PlainDoublesAreNotCopied) {
  const Column column = Column::numbers("x", {1, 2, 3});
  std::array<double, 2> scratch{};
  EXPECT_EQ(ColumnReader(column).read(1, 2, scratch.data()),
            static_cast<const double*>(column.chunks[0].values) + 1);
}

TEST(ColumnReader, ARunMaySpanChunksOfAnyStorage) {
  const std::array<std::int16_t, 6> strided{1, 0, 2, 0, 3, 0};
  const std::array<float, 3> floats{4, 5, 6};
  const std::uint8_t validity = 0b1010;
  const Column column{
      {},
      {{.values = strided.data(), .size = 3, .storage = Chunk::Storage::i16, .stride = 2},
       {.values = floats.data(),
        .size = 3,
        .storage = Chunk::Storage::f32,
        .validity = &validity,
        .validity_offset = 1}}};
  std::array<double, 4> scratch{};
  const double* values = ColumnReader(column).read(2, 4, scratch.data());
  EXPECT_EQ(values[0], 3);
  EXPECT_EQ(values[1], 4);
  EXPECT_TRUE(std::isnan(values[2]));
  EXPECT_EQ(values[3], 6);
}

TEST(ColumnReader, TextReadsAsPositionsWithEmptyAsMissing) {
  const std::vector<double> values = values_of(Column::text("g", {"b", "", "a", "b"}));
  EXPECT_EQ(values[0], 0);
  EXPECT_TRUE(std::isnan(values[1]));
  EXPECT_EQ(values[2], 1);
  EXPECT_EQ(values[3], 0);
}

}  // namespace
}  // namespace logitude
