#include "data/spill.hpp"

#include <cmath>
#include <numeric>

#include <gmock/gmock.h>

#include "data/packed_chunk.hpp"
#include "data/recode.hpp"

namespace logitude {
namespace {

using ::testing::NanSensitiveDoubleEq;
using ::testing::Pointwise;

TEST(Spill, KeepsEveryValueInTheNarrowestType) {
  const double gap = std::nan("");
  const std::pair<std::vector<double>, std::size_t> cases[] = {
      {{-127, gap, 127}, 1}, {{128, 0}, 2},      {{gap, -32'768}, 4}, {{0x1p31, gap}, 8},
      {{1, 1.5, gap}, 8},    {{1, HUGE_VAL}, 8}, {{1e-300}, 8},       {{gap}, 1}};
  for (const auto& [values, width] : cases) {
    const Chunk chunk = spilled(Column::numbers("x", values).chunks[0]);
    release_spilled_pages();
    EXPECT_TRUE(is_spilled(chunk));
    EXPECT_EQ(width_of(chunk.storage), width) << values[0];
    EXPECT_THAT(values_of({{}, {chunk}}), Pointwise(NanSensitiveDoubleEq(), values));
  }
}

TEST(Spill, StartsWhereTheMemoryEnds) {
  const Chunk chunk = Column::numbers("x", std::vector<double>(1000)).chunks[0];
  const Resources resources{.memory = 20'000};
  {
    const Chunk first = kept(chunk, resources), second = kept(chunk, resources);
    EXPECT_EQ(first.values, chunk.values);
    EXPECT_TRUE(is_spilled(second));
  }
  EXPECT_FALSE(is_spilled(kept(chunk, resources)));
}

TEST(Spill, WhatIsMadeOfSpilledValuesIsSpilled) {
  Column column = Column::text("g", {"1", "2", ""});
  column.chunks = {spilled(column.chunks[0]), column.chunks[0]};
  decode_levels(column, std::vector{0.5, 2.5});
  blank_values(column, std::vector{2.5});
  EXPECT_TRUE(is_spilled(column.chunks[0]));
  EXPECT_FALSE(is_spilled(column.chunks[1]));
  const double gap = std::nan("");
  EXPECT_THAT(values_of(column), Pointwise(NanSensitiveDoubleEq(), {0.5, gap, gap, 0.5, gap, gap}));
}

TEST(Overflow, ArraysGrowIntoFiles) {
  Overflow memory({.memory = 1 << 20});
  std::pmr::vector<std::size_t> numbers(&memory);
  for (std::size_t i = 1; i <= 200'000; ++i) numbers.push_back(i);
  release_spilled_pages();
  EXPECT_TRUE(is_spilled({numbers.data()}));
  EXPECT_EQ(std::reduce(numbers.begin(), numbers.end()), 20'000'100'000U);
}

}  // namespace
}  // namespace logitude
