#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "logitude/column.hpp"

// What a driver and its partitions tell each other.
namespace logitude {

/// What one partition holds, without its rows.
struct PartitionDigest {
  struct Stored {
    Field field;
    std::vector<std::size_t> counts;  ///< Of rows, by level.
    bool has_long_integers = false;

    template <class Archive>
    void serialize(Archive& archive) {
      archive(field, counts, has_long_integers);
    }
  };

  std::size_t rows = 0;
  std::size_t checksum = 0;  ///< Tells whether a partition that is stored again is the same.
  std::vector<Stored> columns;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(rows, checksum, columns);
  }
};

/// What a stored column means, as the driver has worked it out from every partition's digest.
struct StoredMeaning {
  std::size_t position = 0;  ///< Among the stored columns.
  Field field;               ///< Without levels: each partition numbers its own.
  std::map<std::string, std::string> spellings;  ///< Of the texts that change. Empty is missing.
  std::map<std::string, double> values;          ///< Of every text, if they stand for numbers.
  std::vector<double> missing_values;

  template <class Archive>
  void serialize(Archive& archive) {
    archive(position, field, spellings, values, missing_values);
  }
};

struct PartitionTask {
  std::vector<StoredMeaning> columns;
  std::vector<std::size_t> rows_before;  ///< Each partition.
  std::string pass;                      ///< As `wire` encodes it.

  template <class Archive>
  void serialize(Archive& archive) {
    archive(columns, rows_before, pass);
  }
};

}  // namespace logitude
