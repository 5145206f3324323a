# Writes peer_answers.json: what R's glm and its packages say of the example data.
# Run it from the repository's root with the Rscript of bench/environment.yml.
suppressMessages({
  library(marginaleffects)
  library(sandwich)
  library(splines)
  library(survival)
})
options(marginaleffects_safe = FALSE)

rand <- droplevels(subset(read.csv("examples/rand.csv", stringsAsFactors = TRUE), site == 1))
rand$y <- as.numeric(rand$visited == "yes")
cases <- list()

record <- function(verb, terms, arguments, table, estimate, std_error,
                   file = "examples/rand.csv", where = "site == 1") {
  cases[[length(cases) + 1]] <<- list(
    words = c(verb, file, paste("visited ~", terms), "--where", where, arguments),
    table = table, estimate = I(unname(estimate)), std_error = I(unname(std_error))
  )
}
model_of <- function(terms, link = "logit", ...) {
  glm(as.formula(paste("y ~", terms)), binomial(link), rand, control = list(epsilon = 1e-14), ...)
}

for (terms in c("poly(age, 3) * sex + factor(family > 3)", "0 + plan + ns(age, 4):sex + log(income + 1)",
                "(sex + plan + income)^2 - sex:plan + offset(age / 50)")) {
  model <- model_of(terms)
  kept <- !is.na(coef(model))
  if (all(kept)) record("fit", terms, NULL, "coefficients", coef(model), sqrt(diag(vcov(model))))
}

terms <- "plan + age + I(age^2) + sex * income"
logit <- model_of(terms)
line <- lm(as.formula(paste("y ~", terms)), rand)
for (type in c("HC0", "HC1", "HC2", "HC3")) {
  arguments <- c("--covariance", tolower(type))
  record("fit", terms, arguments, "coefficients", coef(logit), sqrt(diag(vcovHC(logit, type))))
  record("fit", terms, c(arguments, "--model", "lpm"), "coefficients", coef(line),
         sqrt(diag(vcovHC(line, type))))
}
record("fit", terms, c("--model", "lpm", "--covariance", "nonrobust"), "coefficients", coef(line),
       sqrt(diag(vcov(line))))
record("fit", terms, c("--cluster", "age"), "coefficients", coef(logit),
       sqrt(diag(vcovCL(logit, rand$age, type = "HC0"))))

ask <- function(verb, arguments, answer, table = if (verb == "predict") "predictions" else "effects") {
  record(verb, terms, arguments, table, answer$estimate, answer$std.error)
}
ask("effects", c("--of", "age,income"), avg_slopes(logit, variables = c("age", "income")))
ask("effects", c("--of", "plan"), avg_comparisons(logit, variables = "plan"))
ask("effects", c("--of", "age", "--by", "sex"), avg_slopes(logit, variables = "age", by = "sex"))
ask("effects", c("--of", "age", "--change", "10"), avg_comparisons(logit, variables = list(age = 10)))
ask("effects", c("--of", "age", "--change", "sd"),
    avg_comparisons(logit, variables = list(age = sd(rand$age))))
ask("effects", c("--of", "sex", "--among", "age < 18", "--measure", "risk-ratio"),
    avg_comparisons(logit, variables = "sex", comparison = "ratioavg", newdata = subset(rand, age < 18)))
ask("effects", c("--of", "income", "--measure", "elasticity"),
    avg_slopes(logit, variables = "income", slope = "eyex"))
ask("effects", c("--of", "age", "--measure", "semi-elasticity"),
    avg_slopes(logit, variables = "age", slope = "eydx"))
ask("predict", c("--at", "age=10,50"), avg_predictions(logit, variables = list(age = c(10, 50))))
ask("predict", c("--by", "health"), avg_predictions(logit, by = "health"))
ask("effects", c("--of", "age", "--rows", "--among", "age == 60"),
    slopes(logit, variables = "age", newdata = subset(rand, age == 60)))
ask("test", "exp(age * 10) / income", hypotheses(logit, "exp(age * 10) / income = 0"), "estimates")

years <- subset(read.csv("examples/rand_years.csv", stringsAsFactors = TRUE), person <= 600)
years$y <- as.numeric(years$visited == "yes")
record_panel <- function(terms, arguments, estimate, covariance) {
  record("fit", terms, arguments, "coefficients", estimate, sqrt(diag(covariance))[seq_along(estimate)],
         "examples/rand_years.csv", "person <= 600")
}
for (group in c("person", "age")) {
  model <- clogit(y ~ factor(year) + admitted + strata(years[[group]]), years, eps = 1e-12, toler.chol = 1e-13)
  record_panel("factor(year) + admitted", c("--model", "clogit", "--group", group), coef(model), vcov(model))
}

lines <- vapply(cases, function(case) jsonlite::toJSON(case, auto_unbox = TRUE, digits = I(10)), "")
writeLines(c("[", paste0(lines, c(rep(",", length(lines) - 1), "")), "]"), "tests/cli/peer_answers.json")
