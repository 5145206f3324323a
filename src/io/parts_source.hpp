#pragma once

#include <vector>

#include "io/file_stamp.hpp"
#include "io/parts.hpp"
#include "logitude/data.hpp"

namespace logitude {

/// Reads many files as one, with a column for each key of their folders.
class PartsSource final : public Source {
 public:
  explicit PartsSource(Parts parts);

  [[nodiscard]] Extract read(const ColumnRequest& request, const DataOptions& options,
                             const Resources& resources) const override;
  void check_files() const override;

 private:
  Parts parts_;
  std::vector<FileStamp> stamps_;
};

}  // namespace logitude
