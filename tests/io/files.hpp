#pragma once

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <unistd.h>

#include "io/input.hpp"
#include "logitude/read.hpp"
#include "support/cells.hpp"
#include "support/errors.hpp"

namespace logitude::testing {

/// A file that lasts as long as this does.
class TemporaryFile {
 public:
  explicit TemporaryFile(const std::string& bytes = "") {
    const int descriptor = mkstemp(path_.data());
    EXPECT_EQ(write(descriptor, bytes.data(), bytes.size()), std::ssize(bytes));
    close(descriptor);
  }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile() { std::remove(path_.c_str()); }

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string contents() const { return std::string(open_input(path_).bytes); }

 private:
  std::string path_ = ::testing::TempDir() + "logitude-XXXXXX";
};

inline std::vector<Column> load(const std::string& bytes, const ColumnRequest& request,
                                const DataOptions& options = {}, const Resources& resources = {}) {
  return read(TemporaryFile(bytes).path(), options).load(request, resources);
}

/// The message of the DataError that loading throws.
inline std::string refusal(const std::string& bytes, const ColumnRequest& request,
                           const DataOptions& options = {}) {
  return message_of<DataError>([&] { load(bytes, request, options); });
}

}  // namespace logitude::testing
