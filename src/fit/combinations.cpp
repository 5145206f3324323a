#include "fit/combinations.hpp"

#include <algorithm>
#include <vector>

#include "base/limits.hpp"
#include "base/message.hpp"
#include "family/family.hpp"

namespace logitude {
namespace {

/// Something that a request may ask for, as a message calls it.
struct Choice {
  bool made = false;
  std::string name;
};

Choice given(bool made, std::string_view name) { return {made, option(name)}; }

Choice covariance_in(const FitOptions& options, Covariance first, Covariance last) {
  constexpr const char* names[] = {"nonrobust", "robust", "hc0", "hc1", "hc2", "hc3", "bootstrap"};
  const Covariance chosen = options.covariance.value_or(Covariance::robust);
  return {options.covariance && chosen >= first && chosen <= last,
          option("covariance", names[static_cast<std::size_t>(chosen)])};
}

struct Choices {
  const FitOptions& options;
  const Expression& outcome;
  const Terms& terms;

  Family family = Family::named(options.model);
  std::string model = option("model", options.model);

  Choice lpm{family.link().least_squares, model};
  Choice other_link{!lpm.made && !family.link().gives_odds_ratios, model};
  Choice clogit{family.kind == Family::Kind::conditional, model};
  Choice mlogit{family.kind == Family::Kind::multinomial, model};
  Choice random_intercept{terms.random_intercept.has_value(), "a random intercept"};
  Choice counts{outcome.is_call("cbind"), "cbind"};
  Choice offset{!terms.offsets.empty(), "an offset"};
  Choice no_intercept{!terms.intercept, "a formula without an intercept"};

  Choice event = given(!options.event.empty(), "event");
  Choice group = given(!options.group.empty(), "group");
  Choice sigma = given(!options.sigma.empty(), "sigma");
  Choice firth = given(options.firth, "firth");
  Choice drop_separated = given(options.drop_separated, "drop-separated");
  Choice case_control = given(options.case_control, "case-control");
  Choice prevalence = given(options.prevalence.has_value(), "prevalence");
  Choice frequency = given(!options.frequency.empty(), "frequency");
  Choice weights = given(!options.weights.empty(), "weights");
  Choice cluster = given(!options.cluster.empty(), "cluster");
  Choice strata = given(!options.strata.empty(), "strata");

  Choice nonrobust = covariance_in(options, Covariance::nonrobust, Covariance::nonrobust);
  Choice robust = covariance_in(options, Covariance::robust, Covariance::robust);
  Choice hc = covariance_in(options, Covariance::hc0, Covariance::hc3);
  Choice leverage = covariance_in(options, Covariance::hc2, Covariance::hc3);
  Choice bootstrap = covariance_in(options, Covariance::bootstrap, Covariance::bootstrap);
};

/// `choice` combines with none of `others`.
struct Conflict {
  Choice choice;
  std::vector<Choice> others;
  std::string reason;
};

/// docs/designs.md shows these as a table, which a test walks.
std::vector<Conflict> conflicts(const Choices& c) {
  return {
      {c.sigma, {c.lpm}, "a linear probability model has no latent error to scale"},
      {c.sigma,
       {c.mlogit, c.clogit, c.random_intercept},
       "only a plain model of one index has one latent error whose scale can vary"},

      {c.mlogit,
       {c.event},
       say("every outcome is an event. Choose the base with {}", option("reference"))},
      {c.mlogit,
       {c.counts},
       say("it needs one column of outcomes. Give their counts with {}", option("frequency"))},
      {c.mlogit, {c.offset}, "the results would depend on which outcome is the base"},
      {c.mlogit, {c.random_intercept}, "each outcome would need an intercept of its own"},

      {c.random_intercept,
       {c.lpm},
       say("it needs a likelihood, which least squares lacks. Use {}", option("cluster"))},
      {c.random_intercept, {c.clogit}, "conditioning already removes the groups' intercepts"},

      {c.firth,
       {c.mlogit, c.sigma},
       "the penalty is for models of one index. Merge or remove what separates the outcomes"},
      {c.firth, {c.drop_separated}, "they are two answers to separation. Choose one"},
      {c.lpm,
       {c.firth, c.drop_separated},
       "least squares has finite estimates even where outcomes are separated. Leave it out"},
      {c.firth,
       {c.other_link, c.clogit, c.random_intercept},
       "the penalty removes the bias of a plain logit only. Fit that, or remove what separates the "
       "outcomes"},
      {c.firth,
       {c.weights, c.cluster, c.robust, c.hc, c.bootstrap},
       say("its profile intervals assume independent rows of equal weight. Try {}",
           option("drop-separated"))},
      {c.drop_separated,
       {c.mlogit, c.clogit},
       "there a row is not separated on its own. Merge levels or remove the terms"},

      {c.case_control,
       {c.other_link, c.lpm, c.sigma, c.random_intercept},
       "sampling by the outcome leaves the slopes unchanged only in a logit with one σ and fixed "
       "intercepts"},
      {c.case_control,
       {c.no_intercept},
       "the intercept must be there to absorb the ratio of cases to controls"},
      {c.prevalence,
       {c.mlogit},
       say("one rate cannot describe several outcomes. Use {} alone", option("weights"))},
      {c.prevalence,
       {c.clogit},
       "matched controls do not represent the population. To try a baseline, use convert"},
      {c.prevalence,
       {c.weights, c.strata},
       say("a survey's design already says whom the rows stand for. Leave out {} and {}",
           option("case-control"), option("prevalence"))},
      {c.prevalence,
       {c.cluster},
       say("if whole clusters were drawn, the numbers of cases and controls were not fixed. Give "
           "{} in place of {}",
           option("weights"), option("case-control"))},
      {c.prevalence, {c.drop_separated}, "the rows that remain would have another prevalence"},

      {c.nonrobust,
       {c.weights, c.cluster},
       "it assumes independent rows of equal weight. Leave it out to get robust standard errors"},
      {c.hc,
       {c.cluster, c.strata},
       "HC0 to HC3 assume independent rows. Leave it out to get clustered standard errors"},
      {c.hc,
       {c.clogit, c.random_intercept},
       say("HC0 to HC3 assume independent rows. Use {}, which takes groups as clusters",
           option("covariance", "robust"))},
      {c.leverage,
       {c.mlogit, c.sigma},
       say("a row has no single leverage in that model. Use {}", option("covariance", "robust"))},
  };
}

void refuse_if(bool fault, const std::string& message) {
  if (fault) throw RequestError{message};
}

/// Options that mean nothing without another.
void check_companions(const Choices& c) {
  const FitOptions& options = c.options;
  const auto only_with = [](const Choice& choice, bool present, const std::string& companion) {
    refuse_if(choice.made && !present, say("{} applies only with {}.", choice.name, companion));
  };
  refuse_if(c.clogit.made && !c.group.made,
            say("{} needs {}, the column that names the matched sets, people or choices.",
                c.clogit.name, c.group.name));
  refuse_if(c.group.made && !c.clogit.made,
            say("{} applies only with {}. For a random intercept, add (1 | {}) to the formula.",
                c.group.name, option("model", "clogit"), options.group));
  only_with(c.prevalence, c.case_control.made, c.case_control.name);
  only_with(given(options.singleton.has_value(), "singleton"), c.strata.made, c.strata.name);
  only_with(given(options.seed || options.replicates, options.seed ? "seed" : "replicates"),
            c.bootstrap.made, option("covariance", "bootstrap"));
  refuse_if(c.strata.made && !c.weights.made && !c.cluster.made,
            say("{} describes a survey, and needs {} or {}. For matched sets, use {} with {}.",
                c.strata.name, c.weights.name, c.cluster.name, option("model", "clogit"),
                option("group", options.strata)));
}

void check_share(double share, std::string_view name, std::string_view example) {
  refuse_if(!(share > 0 && share < 1),
            say("{} must lie between 0 and 1, as in {}.", option(name), option(name, example)));
}

}  // namespace

void check_combinations(const FitOptions& options, const Expression& outcome, const Terms& terms) {
  const Choices choices{options, outcome, terms};
  for (const auto& [choice, others, reason] : conflicts(choices)) {
    const auto other = std::ranges::find_if(others, &Choice::made);
    if (!choice.made || other == others.end()) continue;
    throw RequestError{say("{} does not combine with {}: {}.", choice.name, other->name, reason)};
  }
  check_companions(choices);
  refuse_if(
      options.replicates && (*options.replicates < 2 || *options.replicates > limits::replicates),
      say("{} must be from 2 to {}.", option("replicates"), with_commas(limits::replicates)));
  check_share(options.level, "level", "0.95");
  if (options.prevalence) check_share(*options.prevalence, "prevalence", "0.02");
}

}  // namespace logitude
