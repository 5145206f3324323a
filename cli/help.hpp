#pragma once

#include <string>

#include "verbs.hpp"

// Help is drawn from the tables of verbs and options, and fits in 80 columns.
namespace logitude::cli {

/// The verbs, and one example.
std::string short_help();
/// Also data, formulas and exit statuses.
std::string general_help();
/// The verb's examples and every option that it takes.
std::string help_for(const VerbEntry& verb);

}  // namespace logitude::cli
