#include "data/window.hpp"

#include <algorithm>
#include <utility>

namespace logitude {

const double* LazyBlock::column(std::size_t position) {
  if (fetched_[position] == nullptr) {
    fetched_[position] = fetch(position, scratch_[position].with_room(size_));
  }
  return fetched_[position];
}

void LazyBlock::reset(std::size_t size) {
  size_ = size;
  std::ranges::fill(fetched_, nullptr);
}

void Window::look_at(std::span<const Column> columns, std::span<const std::size_t> order) {
  order_ = order;
  if (std::exchange(columns_, columns.data()) == columns.data()) return;
  readers_.clear();
  for (const Column& column : columns) readers_.emplace_back(column);
}

void Window::move_to(std::size_t first, std::size_t size) {
  first_ = first;
  reset(size);
}

const double* Window::fetch(std::size_t position, double* scratch) {
  if (order_.empty()) return readers_[position].read(first_, size(), scratch);
  readers_[position].gather(order_.subspan(first_, size()), scratch);
  return scratch;
}

void Excerpt::take(std::size_t first, std::size_t size) {
  first_ = first;
  positions_ = nullptr;
  reset(size);
}

void Excerpt::take(std::span<const std::uint32_t> positions) {
  positions_ = positions.data();
  reset(positions.size());
}

const double* Excerpt::fetch(std::size_t position, double* scratch) {
  const double* values = window_.column(position);
  if (positions_ == nullptr) return values + first_;
  for (std::size_t i = 0, rows = size(); i < rows; ++i) scratch[i] = values[positions_[i]];
  return scratch;
}

}  // namespace logitude
