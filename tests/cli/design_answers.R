# Writes design_answers.json: what R's survey, nnet and optim say of the example data.
# Run it from the repository's root with the Rscript of bench/environment.yml.
suppressMessages({
  library(marginaleffects)
  library(nnet)
  library(survey)
})
options(marginaleffects_safe = FALSE, survey.lonely.psu = "adjust")

rand <- read.csv("examples/rand.csv", stringsAsFactors = TRUE, na.strings = c("", "NA"))
rand <- transform(rand, y = as.numeric(visited == "yes"), w = income + 1,
                  merged = ifelse(site == 1, 1, family))
cases <- list()
record <- function(verb, formula, arguments, table, estimate, std_error, ...) {
  cases[[length(cases) + 1]] <<- list(
    words = c(verb, "examples/rand.csv", formula, arguments), table = table,
    estimate = I(unname(c(estimate))), std_error = I(unname(c(std_error))), ...
  )
}

# The average of the rows' `h`, with the design's variance of its influence function.
sampled_average <- function(h, model, design) {
  b <- coef(model)
  shares <- weights(design) / sum(weights(design))
  average <- function(b) sum(shares * h(b))
  steps <- diag(1e-6, length(b))
  jacobian <- apply(steps, 1, function(step) (average(b + step) - average(b - step)) / 2e-6)
  influence <- shares * (h(b) - average(b)) + attr(model, "influence") %*% jacobian
  c(average(b), SE(svytotal(influence / weights(design), design)))
}

survey_cases <- function(arguments, ids, strata, rows = TRUE) {
  whole <- svydesign(ids, strata = strata, weights = ~w, data = rand, nest = TRUE)
  design <- whole[rows & !is.na(rand$limited), ]
  model <- svyglm(y ~ age + sex + limited, design, family = quasibinomial, influence = TRUE,
                  control = list(epsilon = 1e-14))
  formula <- "visited ~ age + sex + limited"
  arguments <- c("--weights", "(income + 1)", arguments)
  record("fit", formula, arguments, "coefficients", coef(model), SE(model))

  x <- model.matrix(model)
  at_sex <- function(b, male) plogis(x[, -3] %*% b[-3] + male * b[3])
  effects <- cbind(sampled_average(function(b) dlogis(x %*% b) * b[2], model, design),
                   sampled_average(function(b) at_sex(b, 1) - at_sex(b, 0), model, design))
  arguments <- c(arguments, "--covariates", "sampled")
  record("effects", formula, c(arguments, "--of", "age,sex"), "effects", effects[1, ], effects[2, ],
         tolerance = 1e-6)
  # In a logit with sex among its terms, each sex's average prediction is its observed rate.
  rates <- svyby(~y, ~sex, design, svymean)
  record("predict", formula, c(arguments, "--by", "sex"), "predictions", coef(rates), SE(rates),
         tolerance = 1e-6)
}
stratified <- c("--strata", "site", "--cluster", "family")
survey_cases(stratified, ~family, ~site)
survey_cases(c(stratified, "--where", "family < 5 & site != 2"), ~family, ~site,
             rand$family < 5 & rand$site != 2)
survey_cases(c("--strata", "site"), ~1, ~site)
survey_cases(c("--strata", "site", "--where", "age > 30"), ~1, ~site, rand$age > 30)
survey_cases(c("--cluster", "age", "--where", "age > 30"), ~age, NULL, rand$age > 30)
survey_cases(c("--strata", "site", "--cluster", "ifelse(site == 1, 1, family)",
               "--singleton", "centre"), ~merged, ~site)

model <- multinom(health ~ age + sex + income, rand, Hess = TRUE, reltol = 1e-16, trace = FALSE)
formula <- "health ~ age + sex + income"
record("fit", formula, c("--model", "mlogit"), "coefficients", t(coef(model)),
       sqrt(diag(vcov(model))), tolerance = 1e-5)
slopes <- avg_slopes(model, variables = c("age", "sex"))
slopes <- slopes[order(slopes$term, slopes$group), ]
record("effects", formula, c("--model", "mlogit", "--of", "age,sex"), "effects", slopes$estimate,
       slopes$std.error)

x <- model.matrix(~ age + sex + income, rand)
z <- model.matrix(~ sex + income, rand)[, -1]
for (link in c("logit", "probit")) {
  curve <- binomial(link)$linkinv
  loss <- function(b) -sum(dbinom(rand$y, 1, curve(x %*% b[1:4] / exp(z %*% b[5:6])), log = TRUE))
  sizes <- c(1, 0.01, 1, 0.1, 1, 0.1)
  best <- optim(c(coef(glm(rand$y ~ 0 + x, binomial(link))), 0, 0), loss, method = "BFGS",
                control = list(reltol = 1e-16, parscale = sizes, ndeps = rep(1e-5, 6), maxit = 1000))
  information <- optimHess(best$par, loss, control = list(ndeps = 1e-4 * sizes))
  record("fit", "visited ~ age + sex + income", c("--model", link, "--sigma", "sex + income"),
         "coefficients", best$par, sqrt(diag(solve(information))), tolerance = 1e-4)
}

lines <- vapply(cases, jsonlite::toJSON, "", auto_unbox = TRUE, digits = I(12))
writeLines(c("[", paste(lines, collapse = ",\n"), "]"), "tests/cli/design_answers.json")
