#pragma once

#include <cstddef>
#include <memory>

namespace logitude {

/// Memory straight from the system, in huge pages if it is large. Touching ordinary pages for the
/// first time costs about as much as parsing the numbers that go into them.
class Pages {
 public:
  explicit Pages(std::size_t size);
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  [[nodiscard]] char* data() const { return data_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  /// Keeps the contents without copying them, though their address may change.
  void resize(std::size_t size);

 private:
  void adopt(void* address, std::size_t size);

  char* data_ = nullptr;
  std::size_t size_ = 0;
};

/// Hands out consecutive parts of Pages, which last while any part does. For one thread.
class Arena {
 public:
  /// Aligned for any vector instruction.
  std::shared_ptr<void> allocate(std::size_t size);

 private:
  std::shared_ptr<Pages> pages_;
  std::size_t used_ = 0;
};

}  // namespace logitude
