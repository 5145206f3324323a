# Predictions from a logit of the claims workload, with glm and marginaleffects.
# usage: marginaleffects.R FILE.csv FORMULA grid|rows
suppressPackageStartupMessages({
  library(data.table)
  library(marginaleffects)
})
arguments <- commandArgs(trailingOnly = TRUE)
data <- fread(arguments[1], stringsAsFactors = TRUE)
model <- glm(as.formula(arguments[2]), binomial, data)

if (arguments[3] == "grid") {
  cells <- list(age = 20:69, female = 0:1)
  result <- avg_predictions(model, variables = cells, type = "response")
  keys <- as.data.frame(result)[names(cells)]
} else {
  result <- predictions(model, type = "response")
  keys <- data.frame(row = result$rowid)
}
fwrite(cbind(keys, estimate = result$estimate, std_error = result$std.error))
