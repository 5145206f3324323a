#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "logitude/arguments.hpp"
#include "logitude/data.hpp"
#include "logitude/result.hpp"

namespace logitude::cli {

/// What a verb works with.
struct Job {
  Request request;
  std::optional<Data> data;                  ///< If the verb's first operand is DATA.
  std::vector<std::string> operands;         ///< The others.
  RowSink rows;                              ///< Empty unless rows are written as they come.
  std::function<void(const Model&)> on_fit;  ///< Empty unless the model is to be saved.
};

/// One row of the table of verbs.
struct VerbEntry {
  Verb verb = Verb::fit;
  std::vector<std::string_view> operands;  ///< Those that must be given: "DATA", "FORMULA".
  std::string_view more_operands;          ///< Any number of these may follow, if it is not empty.
  std::string_view summary;                ///< A line in the list of verbs.
  std::string_view description;
  std::string_view examples;               ///< As they are printed. The tests run each of them.
  Result (*answer)(const Job&) = nullptr;  ///< Null for report, which is several results.

  [[nodiscard]] bool reads_data() const { return !operands.empty() && operands.front() == "DATA"; }
  /// "logitude fit DATA FORMULA [OPTION...]".
  [[nodiscard]] std::string usage() const;
};

const std::vector<VerbEntry>& verbs();

/// Throws a RequestError that suggests the nearest verb if there is none of this name.
const VerbEntry& verb_named(std::string_view name);

}  // namespace logitude::cli
