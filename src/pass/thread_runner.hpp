#pragma once

#include <mutex>
#include <unordered_map>
#include <vector>

#include "pass/group_order.hpp"
#include "pass/runner.hpp"

namespace logitude {

/// Where a runner's columns came from.
struct Provenance {
  std::size_t rows_before = 0;  ///< If they are a part of the data.
  /// Called after each pass, to throw if their files have changed. May be empty.
  std::function<void()> check;
};

/// Runs passes on columns, in memory or spilled, on all the cores allowed.
class ThreadRunner final : public Runner {
 public:
  ThreadRunner(std::vector<Column> columns, Resources resources, Provenance provenance = {});

  [[nodiscard]] const Schema& schema() const override { return schema_; }
  [[nodiscard]] std::size_t rows() const override { return rows_; }
  void run(const AnyPass& pass, const std::function<void(std::any)>& receive) const override;

 private:
  const GroupOrder& order_by(const Expression& group) const;

  std::vector<Column> columns_;
  Schema schema_;
  std::size_t rows_;
  Provenance provenance_;
  mutable std::mutex orders_mutex_;
  mutable std::unordered_map<Expression, GroupOrder, ExpressionHash> orders_;
};

}  // namespace logitude
