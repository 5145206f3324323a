#include "analysis/fisher.hpp"

#include <vector>

#include <gtest/gtest.h>

namespace logitude {
namespace {

using Groups = std::vector<OutcomeCounts>;

TEST(Fisher, PValuesAreThoseOfR) {
  for (const auto& [groups, p] : std::vector<std::pair<Groups, double>>{
           {{{3, 1}, {1, 3}}, 17.0 / 35},
           {{{10, 3}, {2, 15}}, 0.0005367241191434},
           {{{5000, 7000}, {5200, 6800}}, 0.009362254824434},
           {{{3, 9}, {1, 12}, {7, 4}, {0, 6}}, 0.007174793981975},
           {{{20, 40}, {31, 29}, {12, 33}, {25, 20}, {9, 30}}, 0.001933000537372},
           {{{1, 1}, {2, 0}, {0, 2}, {1, 1}, {2, 0}, {0, 2}}, 0.4112554112554},
           {{{100, 300}, {130, 280}, {90, 310}}, 0.009618469586964}}) {
    EXPECT_NEAR(fisher_p_value(groups).value_or(0) / p, 1, 1e-8) << p;
  }
}

TEST(Fisher, ATableTooLargeToSearchGetsNoAnswer) {
  EXPECT_FALSE(fisher_p_value(Groups(30, {4000, 6000})));
  EXPECT_FALSE(fisher_p_value(Groups(2, {1e15, 1e15})));
}

}  // namespace
}  // namespace logitude
