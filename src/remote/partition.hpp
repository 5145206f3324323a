#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "data/level_index.hpp"
#include "logitude/table.hpp"
#include "remote/messages.hpp"

// The work that is done where the rows are, for a RemoteSource.
namespace logitude {

/// Packs a partition's batches into bytes that later passes read where they lie.
class PartitionPacker {
 public:
  /// The bytes to append.
  std::string add(std::vector<Column> batch);
  /// The last of the bytes.
  std::string finish();
  /// For the driver, after `finish`.
  [[nodiscard]] std::string digest() const;

 private:
  PartitionDigest digest_;
  std::deque<LevelIndex> levels_;
  std::vector<std::size_t> starts_;  // Of each batch's chunks in turn.
  std::size_t size_ = 0;
};

/// Does a task on the packed rows of the `index`th partition, and encodes the result.
std::string serve_partition(std::string_view task, std::size_t index, std::string_view packed_rows,
                            unsigned threads);

/// Does a deferred task on one batch. Besides the estimates, the table has the "row" of the batch
/// and the "line" of the driver's table that each is for, both counted from 0.
Table answer_rows(std::string_view task, const std::vector<Column>& batch);

}  // namespace logitude
