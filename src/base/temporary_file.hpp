#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

namespace logitude {

/// A file in $TMPDIR, or else /var/tmp, that has no name. The system therefore removes it however
/// the process ends. Failures, such as a full disk, are DataErrors.
class TemporaryFile {
 public:
  TemporaryFile();
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  /// Threads may write to different parts at once.
  void write(std::size_t offset, std::string_view bytes) const;
  /// Sets disk aside, so that writing through a mapping cannot fail.
  void reserve(std::size_t size) const;
  /// The first `size` bytes, whether or not they are written yet. It keeps the file alive.
  [[nodiscard]] std::shared_ptr<char> mapped(std::size_t size) const;

 private:
  void require_room(std::size_t offset, std::size_t size) const;
  [[noreturn]] void refuse(std::string_view problem) const;

  std::string folder_;
  int descriptor_ = -1;
  bool is_in_memory_ = false;
};

}  // namespace logitude
