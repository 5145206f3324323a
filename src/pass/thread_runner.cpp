#include "pass/thread_runner.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "data/spill.hpp"

namespace logitude {
namespace {

/// Enough stretches to keep many threads busy, each long enough to repay starting and merging it.
std::size_t stretch_rows(const Schedule& schedule, std::size_t rows) {
  if (schedule.in_small_pieces) {
    return block_rows * std::clamp<std::size_t>(256 / (schedule.totals_size + 1), 1, 16);
  }
  constexpr std::size_t usual_stretches = 64;
  constexpr std::size_t fewest_rows = 8 * block_rows;
  const std::size_t for_totals = std::min(schedule.totals_size / 4, (rows + 1) / 2);
  const std::size_t wanted = std::max(std::min(rows / usual_stretches, longest_stretch),
                                      schedule.thinning * std::max(fewest_rows, for_totals));
  return block_rows * ((wanted + block_rows - 1) / block_rows);
}

/// Gives a stretch the groups that end in it. One that lies inside a long group is left empty.
void move_to_groups(const GroupOrder& order, Stretch& stretch) {
  const auto first = std::ranges::upper_bound(order.ends, stretch.first);
  const auto last = std::ranges::upper_bound(order.ends, stretch.end);
  stretch.order = order.rows;
  stretch.group_ends = {first, last};
  stretch.first = first == order.ends.begin() ? 0 : *std::prev(first);
  stretch.end = first == last ? stretch.first : *std::prev(last);
}

}  // namespace

ThreadRunner::ThreadRunner(std::vector<Column> columns, Resources resources, Provenance provenance)
    : Runner(std::move(resources)),
      columns_(std::move(columns)),
      schema_(schema_of(columns_)),
      rows_(columns_.empty() ? 0 : columns_.front().size()),
      provenance_(std::move(provenance)) {}

const GroupOrder& ThreadRunner::order_by(const Expression& group) const {
  const std::scoped_lock lock(orders_mutex_);
  const auto known = orders_.find(group);
  if (known != orders_.end()) return known->second;
  return orders_.emplace(group, order_by_group(group, columns_, schema_, resources()))
      .first->second;
}

void ThreadRunner::run(const AnyPass& pass, const std::function<void(std::any)>& receive) const {
  const std::size_t length = stretch_rows(pass.schedule, rows_);
  const GroupOrder* order = pass.schedule.group ? &order_by(*pass.schedule.group) : nullptr;
  std::vector<AnyPass::Sweeper> sweepers(thread_count(resources()));
  std::vector<std::any> results(tasks_in_flight(resources()));
  in_parallel(
      std::max<std::size_t>(1, (rows_ + length - 1) / length), resources(), pass.schedule.stage,
      [&](std::size_t task, unsigned thread) {
        if (!sweepers[thread]) sweepers[thread] = pass.sweeper(schema_);
        Stretch stretch{.columns = columns_,
                        .first = task * length,
                        .end = std::min(rows_, (task + 1) * length),
                        .thinning = pass.schedule.thinning,
                        .rows_before = provenance_.rows_before};
        if (order != nullptr) move_to_groups(*order, stretch);
        results[task % results.size()] = sweepers[thread](stretch);
        release_spilled_pages();
      },
      [&](std::size_t task) { receive(std::move(results[task % results.size()])); });
  if (provenance_.check) provenance_.check();
}

}  // namespace logitude
