#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "data/column_reader.hpp"
#include "data/schema.hpp"
#include "numeric/buffer.hpp"

namespace logitude {

/// A block whose columns are fetched when first asked for.
class LazyBlock : public Block {
 public:
  [[nodiscard]] std::size_t size() const final { return size_; }
  const double* column(std::size_t position) final;

 protected:
  explicit LazyBlock(std::size_t columns) : fetched_(columns), scratch_(columns) {}
  void reset(std::size_t size);

 private:
  virtual const double* fetch(std::size_t position, double* scratch) = 0;

  std::size_t size_ = 0;
  std::vector<const double*> fetched_;
  std::vector<Buffer> scratch_;
};

/// Consecutive rows of the data, in their own order or in another.
class Window final : public LazyBlock {
 public:
  explicit Window(const Schema& schema) : LazyBlock(schema.size()) {}

  /// `order` has the row at each position, if that is not the position itself.
  void look_at(std::span<const Column> columns, std::span<const std::size_t> order = {});
  void move_to(std::size_t first, std::size_t size);
  /// Where row `i` stands in the data.
  [[nodiscard]] std::size_t row(std::size_t i) const {
    return order_.empty() ? first_ + i : order_[first_ + i];
  }

 private:
  const double* fetch(std::size_t position, double* scratch) override;

  const Column* columns_ = nullptr;
  std::vector<ColumnReader> readers_;
  std::span<const std::size_t> order_;
  std::size_t first_ = 0;
};

/// Some rows of a window.
class Excerpt final : public LazyBlock {
 public:
  Excerpt(Window& window, const Schema& schema) : LazyBlock(schema.size()), window_(window) {}

  /// Consecutive rows, which need no copy.
  void take(std::size_t first, std::size_t size);
  void take(std::span<const std::uint32_t> positions);
  /// Where row `i` stands in the window.
  [[nodiscard]] std::size_t position(std::size_t i) const {
    return positions_ != nullptr ? positions_[i] : first_ + i;
  }

 private:
  const double* fetch(std::size_t position, double* scratch) override;

  Window& window_;
  std::size_t first_ = 0;
  const std::uint32_t* positions_ = nullptr;
};

}  // namespace logitude
