// The coded algebra against the same matrices written out in full, at every vector width.
#include "design/products.hpp"

#include <deque>
#include <numeric>

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "support/draws.hpp"

namespace logitude {
namespace {

constexpr std::size_t rows = 101;

/// `dense` columns, then two factors that share 5 columns. The second is multiplied by a number.
struct Example {
  Example(testing::Draws& draws, int dense) : full(rows, dense + 5) {
    for (std::int32_t j = 0; j < dense; ++j) {
      coded.dense.push_back({j, numbers.emplace_back(draws.normal(rows)).data(), 1.0 + j});
      for (std::size_t i = 0; i < rows; ++i) full(i, j) = (1.0 + j) * numbers.back()[i];
    }
    for (const bool multiplied : {false, true}) {
      auto& columns = levels.emplace_back();
      for (const double level : draws.whole(rows, -1, 4)) {
        columns.push_back(level < 0 ? reference_column : dense + static_cast<std::int32_t>(level));
      }
      const double* values = multiplied ? numbers.emplace_back(draws.normal(rows)).data() : nullptr;
      const kernel::Coded entry = coded.coded.emplace_back(columns.data(), values, 0.5);
      for (std::size_t i = 0; i < rows; ++i) {
        if (columns[i] >= 0) full(i, columns[i]) += 0.5 * entry.value(i);
      }
    }
  }

  std::deque<Vector> numbers;
  std::deque<std::vector<std::int32_t>> levels;
  BlockMatrix coded{.rows = rows};
  Matrix full;
};

void expect_product(const Matrix& actual, const Matrix& x, const Vector& weight, const Matrix& z) {
  for (std::size_t a = 0; a < x.columns(); ++a) {
    for (std::size_t b = 0; b < z.columns(); ++b) {
      double sum = 0;
      for (std::size_t i = 0; i < rows; ++i) sum += x(i, a) * weight[i] * z(i, b);
      ASSERT_NEAR(actual(a, b), sum, 1e-10) << a << ", " << b;
    }
  }
}

class Products : public ::testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override { hwy::DisableTargets(GetParam() - 1); }  // The better ones.
  void TearDown() override { hwy::DisableTargets(0); }
  testing::Draws draws_{1};
};

TEST_P(Products, CrossProductsMatchTheFullMatrices) {
  for (const int dense : {0, 1, 3, 6, 13, 19}) {
    const Example x(draws_, dense), z(draws_, 10);
    const Vector weight = draws_.normal(rows);
    for (const Example* right : {&x, &z}) {
      CrossProduct product(x.full.columns(), right->full.columns());
      for (int use = 0; use < 2; ++use) {
        product.add(x.coded, weight.data(), right->coded);
        expect_product(product.take(), x.full, weight, right->full);
      }
    }
  }
}

TEST_P(Products, QuadraticFormsMatchTheFullMatrices) {
  const Example x(draws_, 37);
  const Matrix a = x.full.transposed() * x.full;
  std::vector<std::size_t> places(a.rows());
  std::iota(places.begin(), places.end(), 0);
  Vector found(rows);
  QuadraticForm(a, places, places.size()).evaluate(x.coded, found.data());
  for (std::size_t i = 0; i < rows; ++i) {
    double sum = 0;
    for (const std::size_t p : places) {
      for (const std::size_t q : places) sum += x.full(i, p) * a(p, q) * x.full(i, q);
    }
    EXPECT_NEAR(found[i] / sum, 1, 1e-12);
  }
}

INSTANTIATE_TEST_SUITE_P(EveryWidth, Products, ::testing::Values(HWY_AVX3, HWY_AVX2, HWY_SSE2));

}  // namespace
}  // namespace logitude
