#include "formula/sequence.hpp"

#include <gmock/gmock.h>

#include "logitude/error.hpp"

namespace logitude {
namespace {

using ::testing::ElementsAre;

TEST(Sequence, ValuesAreTheDecimalsThatWereMeant) {
  EXPECT_THAT(*stepped_range("0.1:0.7:0.2", "it"), ElementsAre(0.1, 0.3, 0.5, 0.7));
  EXPECT_THAT(*stepped_range("-0.3:0.1:0.1", "it"), ElementsAre(-0.3, -0.2, -0.1, 0, 0.1));
  EXPECT_THAT(*stepped_range("1e-20:3e-20:1e-20", "it"), ElementsAre(1e-20, 2e-20, 3e-20));
  EXPECT_THAT(*stepped_range("64:18:-20", "it"), ElementsAre(64, 44, 24));
}

TEST(Sequence, OnlyThreeNumbersMakeARange) {
  for (const char* text : {"1", "1:2", "a:b:c", "1:2:", "1:2:3:4"}) {
    EXPECT_FALSE(stepped_range(text, "it")) << text;
  }
}

TEST(Sequence, AnEndlessOrHugeRangeIsRefused) {
  for (const char* text : {"1:2:0", "1:1:0", "1:2:-1", "0:1:1e-9"}) {
    EXPECT_THROW(stepped_range(text, "it"), RequestError) << text;
  }
}

}  // namespace
}  // namespace logitude
