#pragma once

#include <cstddef>
#include <string>

#include "report/wording.hpp"

namespace logitude {

/// What one row of a table says, in the parts of a sentence. Where neighbouring claims share a
/// part, a paragraph need not repeat it.
struct Claim {
  std::string scope;       ///< "averaged over all rows"
  std::string held;        ///< Ends the scope: " and with the other variables held fixed"
  std::string subject;     ///< "the probability of y = 1"
  bool is_plural = false;  ///< Odds are.
  std::string predicate;   ///< "17.5 percentage points higher with x at 1 than at 0 (95% ...)"

  /// The whole sentence, leaving out what `previous` has just said.
  [[nodiscard]] std::string after(const Claim& previous) const;
};

/// The row must have an estimate.
Claim claim_of(const Table& table, std::size_t row, const Wording& words);

/// An estimate with its unit: "61.5%", "+0.78 percentage points".
std::string amount_of(const RoundedEstimate& shown, Unit unit, const Wording& words);

/// " (95% interval 16.1 to 18.9)", with `lead` first inside the parentheses if there is one.
std::string interval_in_words(const RoundedEstimate& shown, const Wording& words,
                              const std::string& lead = {});

}  // namespace logitude
