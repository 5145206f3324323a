#pragma once

#include <span>
#include <string>
#include <vector>

#include "logitude/arguments.hpp"
#include "verbs.hpp"

namespace logitude::cli {

/// The words of a command line, sorted.
struct Invocation {
  std::string reply;  ///< Help or the version. If it is not empty, there is nothing else to do.
  const VerbEntry* verb = nullptr;
  std::vector<std::string> operands;  ///< As many as the verb takes.
  std::vector<Argument> arguments;
};

/// `words` are those after the program's name. Options are `--name VALUE`, `--name=VALUE` or
/// `-o FILE`, anywhere after the verb and before a `--`. Other words with one dash, such as `-1` or
/// `-x / z`, are values and operands.
Invocation read_command_line(std::span<const std::string> words);

}  // namespace logitude::cli
