#pragma once

#include <cmath>
#include <ostream>
#include <string>
#include <vector>

#include "support/study.hpp"

namespace logitude::testing {

struct KindOfModel {
  std::string name;
  std::string formula;
  FitOptions options;
  std::string rows_used;
  /// False where averages over the fit's own rows rest on how those rows were drawn.
  bool averages_repeat = true;

  friend std::ostream& operator<<(std::ostream& out, const KindOfModel& kind) {
    return out << kind.formula;
  }
};

/// The study, with a date, labelled codes, a column with gaps, and a ready-made square.
inline std::vector<Column> study_with_more(std::size_t rows, std::uint64_t seed) {
  std::vector<Column> columns = study(rows, seed);
  std::vector<double> day = numbers_in(columns, "size"), gappy = numbers_in(columns, "w");
  std::vector<double> square = numbers_in(columns, "x");
  for (std::size_t i = 0; i < rows; ++i) {
    day[i] = std::round(18'000 + (200 * day[i]));
    square[i] *= square[i];
    if (i % 7 == 0) gappy[i] = NAN;
  }
  columns.push_back(Column::numbers("day", day));
  columns.back().field.kind = Field::Kind::date;
  columns.push_back(Column::numbers("grade", numbers_in(columns, "f")));
  columns.back().field.value_labels = {{3, "high"}, {2, "\"mid\""}, {1, "löw"}};
  columns.back().field.label = "Grade at entry";
  columns.push_back(Column::numbers("gappy", gappy));
  columns.push_back(Column::numbers("x2", square));
  return columns;
}

inline std::vector<KindOfModel> kinds_of_model() {
  return {
      {"Logit", "y ~ x * g + d + h", {.reference = {{"g", "c"}}, .level = 0.9}},
      {"Probit", "y ~ ns(x, 3) + poly(z, 2):h + offset(log(size))", {.model = "probit"}},
      {"Linear", "y ~ 0 + g + x + factor(region)", {.model = "lpm", .cluster = "family"}},
      {"Recoded",
       "(choice == 'car') ~ x + cut(z, c(-Inf, 0, 1, Inf)) + I(g %in% c('a', 'b')) + "
       "ifelse(d == 1, h, 'none') + pmax(-size, -4) + I(!(w > 1 & w <= 2 | w / 2 >= 1.4))"},
      {"DatesLabelsAndGaps", "y ~ x + year(day) + I(day > '2022-01-01') + grade + gappy"},
      {"FilledGaps", "y ~ x + is.na(gappy) + ifelse(is.na(gappy), 0, gappy)"},
      {"Collinear", "y ~ x + z + I(x - z) + day + I(day^2) + I(day^3)"},
      {"Where", "y ~ x + h", {.where = "size > 3", .event = "0"}, "size > 3"},
      {"Weighted", "y ~ x + g", {.frequency = "f", .weights = "w"}},
      {"Counts", "cbind(f * y, f) ~ x + h"},
      {"Survey", "y ~ x + h", {.weights = "w", .cluster = "family", .strata = "region"}, "", false},
      {"Sigma", "y ~ x + z + h", {.model = "probit", .sigma = "d"}},
      {"Multinomial", "choice ~ x + h", {.reference = {{"choice", "car"}}, .model = "mlogit"}},
      {"Conditional", "y ~ x + h", {.model = "clogit", .group = "family"}},
      {"RandomIntercept", "y ~ x + h + (1 | family)"},
      {"ReadyMade", "y ~ x + x2 + h"},
      {"Firth", "y ~ x + h", {.firth = true}},
      {"Bootstrap",
       "y ~ x + h",
       {.covariance = Covariance::bootstrap, .replicates = 20, .covariates = Covariates::fixed}},
      {"BootstrapOfClusters",
       "choice ~ x + h",
       {.model = "mlogit",
        .cluster = "family",
        .covariance = Covariance::bootstrap,
        .replicates = 9},
       "",
       false},
      {"CaseControl", "y ~ x + h", {.case_control = true}},
      {"Prevalence", "y ~ x + h", {.case_control = true, .prevalence = 0.02}, "", false},
  };
}

}  // namespace logitude::testing
