#include "io/file_stamp.hpp"

#include <sys/stat.h>

#include "base/message.hpp"

namespace logitude {

FileStamp::FileStamp(std::string path) : path_(std::move(path)) {
  struct stat status{};
  if (stat(path_.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return;
  inode_ = status.st_ino;
  size_ = status.st_size;
  written_ = (status.st_mtim.tv_sec * 1'000'000'000) + status.st_mtim.tv_nsec;
}

void FileStamp::require_unwritten() const {
  const FileStamp now(path_);
  if (now.inode_ == inode_ && now != *this) refuse();
}

void FileStamp::require_same() const {
  if (FileStamp(path_) != *this) refuse();
}

void FileStamp::refuse() const {
  throw DataError{
      say("'{}' changed while it was in use. Start again once nothing is writing to it.", path_)};
}

}  // namespace logitude
