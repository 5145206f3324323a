# Bootstrap standard errors of a logit's coefficients, with glm.fit in a loop. Only the loop is timed.
# usage: glm_bootstrap.R FILE.csv FORMULA REPLICATES
arguments <- commandArgs(trailingOnly = TRUE)
frame <- model.frame(as.formula(arguments[2]), data.table::fread(arguments[1]))
x <- model.matrix(terms(frame), frame)
y <- model.response(frame)
estimate <- glm.fit(x, y, family = binomial())$coefficients

set.seed(1)
seconds <- system.time(
  replicates <- replicate(as.integer(arguments[3]), {
    rows <- sample.int(length(y), replace = TRUE)
    glm.fit(x[rows, ], y[rows], family = binomial())$coefficients
  })
)[["elapsed"]]
message("seconds: ", seconds)
data.table::fwrite(data.frame(
  term = sub("(Intercept)", "Intercept", colnames(x), fixed = TRUE),
  estimate = estimate,
  std_error = apply(replicates, 1, sd)
))
