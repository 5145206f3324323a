#pragma once

#include <cstdint>
#include <string>

namespace logitude {

/// How a file stood when it was first seen.
class FileStamp {
 public:
  explicit FileStamp(std::string path);

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Throws DataError if the file has been written to. What is open of it outlasts its removal or
  /// replacement, so those pass.
  void require_unwritten() const;
  /// Before it is opened, they do not.
  void require_same() const;

 private:
  [[noreturn]] void refuse() const;
  bool operator==(const FileStamp&) const = default;

  std::string path_;
  std::uint64_t inode_ = 0;
  std::int64_t size_ = 0;
  std::int64_t written_ = 0;  // In nanoseconds.
};

}  // namespace logitude
