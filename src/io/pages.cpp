#include "io/pages.hpp"

#include <algorithm>
#include <new>

#include <sys/mman.h>

namespace logitude {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

constexpr std::size_t rounded_up(std::size_t size, std::size_t unit) {
  return (size + unit - 1) / unit * unit;
}

}  // namespace

Pages::Pages(std::size_t size) {
  adopt(mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), size);
}

Pages::~Pages() { munmap(data_, size_); }

void Pages::resize(std::size_t size) { adopt(mremap(data_, size_, size, MREMAP_MAYMOVE), size); }

void Pages::adopt(void* address, std::size_t size) {
  if (address == MAP_FAILED) throw std::bad_alloc();
  data_ = static_cast<char*>(address);
  size_ = size;
  if (size >= huge_page) madvise(data_, size_, MADV_HUGEPAGE);
}

std::shared_ptr<void> Arena::allocate(std::size_t size) {
  constexpr std::size_t cache_line = 64;
  size = rounded_up(size, cache_line);
  if (!pages_ || used_ + size > pages_->size()) {
    // A small file never pays for clearing a huge page.
    const bool is_small = !pages_ && size <= huge_page / 2;
    pages_ = std::make_shared<Pages>(is_small ? huge_page / 2 : rounded_up(size, 16 * huge_page));
    used_ = 0;
  }
  used_ += size;
  return {pages_, pages_->data() + used_ - size};
}

}  // namespace logitude
