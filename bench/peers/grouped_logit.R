# The coefficients of a conditional logit, with survival, or of a random intercept, with lme4.
# usage: grouped_logit.R FILE.csv FORMULA conditional|random
library(data.table)
arguments <- commandArgs(trailingOnly = TRUE)
formula <- as.formula(arguments[2])
conditional <- arguments[3] == "conditional"
suppressPackageStartupMessages(if (conditional) library(survival) else library(lme4))

# Starting R and loading its packages are not timed. Reading the file is, as it is for us.
start <- proc.time()
data <- fread(arguments[1])
if (conditional) {
  model <- clogit(update(formula, . ~ . + strata(id)), data, method = "exact")
  estimates <- coef(model)
} else {
  model <- glmer(formula, data, binomial)
  estimates <- fixef(model)
}
errors <- sqrt(diag(as.matrix(vcov(model))))
message("seconds: ", (proc.time() - start)[["elapsed"]])
terms <- sub("(Intercept)", "Intercept", names(estimates), fixed = TRUE)
fwrite(data.frame(term = terms, estimate = estimates, std_error = errors))
