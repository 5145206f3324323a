#include "base/memory.hpp"

#include <filesystem>
#include <fstream>
#include <map>

#include <gtest/gtest.h>
#include <unistd.h>

namespace logitude {
namespace {

/// On a machine with 8,192,000 bytes free and these other files.
std::size_t available_with(std::map<std::string, std::string> files) {
  const std::string root = ::testing::TempDir() + "logitude-root-" + std::to_string(getpid());
  files["/proc/meminfo"] = "MemTotal: 9000 kB\nMemFree: 10 kB\nMemAvailable: 8000 kB\n";
  for (const auto& [path, text] : files) {
    std::filesystem::create_directories(std::filesystem::path(root + path).parent_path());
    std::ofstream(root + path) << text;
  }
  const std::size_t available = available_memory(root);
  std::filesystem::remove_all(root);
  return available;
}

TEST(AvailableMemory, IsTheMachinesWhereNoContainerLimitsIt) {
  EXPECT_EQ(available_with({}), 8'192'000U);
  EXPECT_EQ(available_with({{"/proc/self/cgroup", "0::/\n"}, {"/sys/fs/cgroup/memory.max", "max"}}),
            8'192'000U);
}

TEST(AvailableMemory, IsTheLeastRoomInAnyEnclosingGroup) {
  EXPECT_EQ(available_with({{"/proc/self/cgroup", "0::/pod/job\n"},
                            {"/sys/fs/cgroup/pod/job/memory.max", "7000\n"},
                            {"/sys/fs/cgroup/pod/memory.max", "5000\n"},
                            {"/sys/fs/cgroup/pod/memory.stat", "file 3000\nanon 1000\n"}}),
            4000U);
}

TEST(AvailableMemory, FindsAnOlderContainersLimitAtTheRootOfItsMount) {
  EXPECT_EQ(available_with({{"/proc/self/cgroup", "5:cpu:/\n4:memory:/docker/abc\n"},
                            {"/sys/fs/cgroup/memory/memory.limit_in_bytes", "6000\n"},
                            {"/sys/fs/cgroup/memory/memory.stat", "rss 1\ntotal_rss 500\n"}}),
            5500U);
}

TEST(SizeText, IsNeverInScientificNotation) {
  EXPECT_EQ(size_text(999.4 * (1 << 20)), "999 MB");
  EXPECT_EQ(size_text(999.7 * (1 << 20)), "1.0 GB");
}

}  // namespace
}  // namespace logitude
