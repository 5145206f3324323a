# The coefficients of a multinomial logit, with nnet. Only the fit is timed: not starting R, reading
# the file or any standard error.
# usage: nnet.R FILE.csv FORMULA
suppressPackageStartupMessages({
  library(data.table)
  library(nnet)
})
arguments <- commandArgs(trailingOnly = TRUE)
data <- fread(arguments[1], stringsAsFactors = TRUE)
timing <- system.time(model <- multinom(as.formula(arguments[2]), data, trace = FALSE))
message("seconds: ", timing[["elapsed"]])

# The standard errors say how closely the two sides should agree.
x <- model.matrix(model$terms, data)
p <- fitted(model)[, -1]
scaled <- do.call(cbind, lapply(seq_len(ncol(p)), function(k) x * p[, k]))
same_outcome <- kronecker(diag(ncol(p)), matrix(1, ncol(x), ncol(x)))
information <- same_outcome * crossprod(x[, rep(seq_len(ncol(x)), ncol(p))], scaled) - crossprod(scaled)

result <- as.data.frame.table(t(coef(model)))
names(result) <- c("term", "outcome", "estimate")
result$term <- sub("(Intercept)", "Intercept", result$term, fixed = TRUE)
fwrite(cbind(result, std_error = sqrt(diag(solve(information)))))
