#pragma once

#include <functional>
#include <memory>
#include <string>

#include "base/atomic_file.hpp"
#include "logitude/arguments.hpp"

namespace logitude::cli {

/// The file of `--save`, if there is one.
class ModelFile {
 public:
  /// Throws, before any work is done, if the file cannot be written, or if one file would be
  /// written over another that the command uses.
  ModelFile(const Request& request, const std::string& input);

  /// Takes the model once it is fitted. Empty if there is no file.
  [[nodiscard]] std::function<void(const Model&)> writer();
  void commit();

 private:
  std::unique_ptr<AtomicFile> file_;
};

}  // namespace logitude::cli
