#pragma once

#include <memory_resource>

#include "logitude/column.hpp"
#include "logitude/resources.hpp"

// Values that do not fit in memory go to temporary files, which are mapped. Passes read them as
// they read any other chunk, so streaming changes no bit of an answer.
namespace logitude {

/// The chunk itself while the process has memory to spare for values, and then a spilled copy.
Chunk kept(Chunk chunk, const Resources& resources);

/// A copy in a temporary file, in the narrowest type that holds its values.
Chunk spilled(const Chunk& chunk);
bool is_spilled(const Chunk& chunk);

/// Takes what has been read of the temporary files out of the process's resident memory.
void release_spilled_pages();

/// For other arrays that grow with the rows: memory while there is some to spare, and then files.
class Overflow final : public std::pmr::memory_resource {
 public:
  explicit Overflow(const Resources& resources) : resources_{.memory = resources.memory} {}

 private:
  void* do_allocate(std::size_t size, std::size_t alignment) override;
  void do_deallocate(void* address, std::size_t size, std::size_t alignment) override;
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }

  Resources resources_;
};

}  // namespace logitude
