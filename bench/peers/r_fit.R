# The coefficients of a logit, with no effects. Starting R and loading its packages are not timed.
# usage: r_fit.R FILE.csv FORMULA fixest|survey|logistf
library(data.table)
library(splines)
arguments <- commandArgs(trailingOnly = TRUE)
formula <- as.formula(arguments[2])
suppressPackageStartupMessages(library(arguments[3], character.only = TRUE))
setDTthreads(0)

start <- proc.time()
roles <- if (arguments[3] == "survey") c("id", "w", "stratum")
data <- fread(arguments[1], select = c(all.vars(formula), roles), stringsAsFactors = TRUE)
model <- switch(arguments[3],
  fixest = feglm(formula, data, binomial, nthreads = 0, notes = FALSE),
  logistf = logistf(formula, data),
  survey = svyglm(
    formula,
    svydesign(~id, strata = ~stratum, weights = ~w, data = data),
    family = quasibinomial
  )
)
errors <- sqrt(diag(vcov(model)))
message("seconds: ", (proc.time() - start)[["elapsed"]])
terms <- sub("(Intercept)", "Intercept", names(coef(model)), fixed = TRUE)
fwrite(data.frame(term = terms, estimate = coef(model), std_error = errors))
