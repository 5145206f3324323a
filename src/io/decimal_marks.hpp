#pragma once

#include <map>
#include <optional>
#include <string>

#include "logitude/data.hpp"

namespace logitude {

/// Settles the decimal mark of a data set from what each of its files shows.
class DecimalMarks {
 public:
  void add(const std::string& path, const Extract& part);
  /// Throws DataError if one file's numbers could be misread by another's convention.
  [[nodiscard]] std::optional<DecimalMark> agreed() const;

 private:
  std::map<DecimalMark, std::string> first_file_with_;
  std::string doubtful_;  // A number with two readings, in a file that shows no mark.
};

}  // namespace logitude
