#include "margins/replication.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/message.hpp"
#include "base/parallel.hpp"
#include "fit/bootstrap.hpp"
#include "margins/expansion.hpp"
#include "numeric/sample_statistics.hpp"

namespace logitude {
namespace {

/// A source in the resamples: its rows, and its parameters in each.
struct Replicated {
  Sample sample;
  const Matrix* parameters;
};

class Replication {
 public:
  Replication(const std::deque<Margins>& sources, std::span<const std::vector<Estimate>> questions,
              std::span<Joint> answers)
      : sources_(sources), questions_(questions), answers_(answers) {}

  /// With the parameters that the fits have kept, and averages over the rows as they are.
  void run_on_fixed_rows(std::size_t replicates, const Runner& runner) {
    for (const Margins& source : sources_) {
      replicated_.push_back({source.request().specification.sample, &source.fit().replicates});
    }
    std::deque<Margins> moved = sources_;
    for (std::size_t replicate = 0; replicate < replicates; ++replicate) {
      work_out(replicate, moved, runner);
    }
  }

  void run_on_resamples(const Fit& whole, const Runner& runner) {
    const Resampler resampler(whole, runner);
    std::map<const Fit*, Matrix> refitted;
    for (const Margins& source : sources_) {
      const Fit& fit = source.fit();
      const bool has_own = share_resamples(fit, whole);
      if (!has_own && !refitted.contains(&fit)) refitted[&fit] = refit_to_resamples(fit, resampler);
      const bool is_fixed = fit.options().covariates == Covariates::fixed;
      replicated_.push_back({is_fixed ? resampler.observed(fit) : resampler.resampled(fit),
                             has_own ? &fit.replicates : &refitted[&fit]});
    }
    std::vector<std::optional<std::deque<Margins>>> moved(thread_count(whole.options().resources));
    resampler.for_each("Bootstrap averages",
                       [&](std::size_t replicate, unsigned thread, const Runner& resample) {
                         if (!moved[thread]) moved[thread].emplace(sources_);
                         work_out(replicate, *moved[thread], resample);
                       });
  }

 private:
  void work_out(std::size_t replicate, std::deque<Margins>& moved, const Runner& runner) const {
    for (std::size_t s = 0; s < moved.size(); ++s) {
      const auto& [sample, parameters] = replicated_[s];
      const std::span<const double> own = parameters->column(replicate);
      // A fit that failed has no rows to average over.
      const bool failed = !own.empty() && std::isnan(own[0]);
      moved[s].move_to(failed ? sample.where(Expression::number(0)) : sample, own);
    }
    Evaluation evaluation(moved, runner, Gradients::unwanted);
    for (std::size_t q = 0; q < questions_.size(); ++q) {
      Joint& joint = answers_[q];
      for (std::size_t e = 0; e < joint.values.size(); ++e) {
        joint.replicates(replicate, e) =
            std::isnan(joint.values[e]) ? missing : evaluation.value_of(questions_[q][e]);
      }
    }
  }

  const std::deque<Margins>& sources_;
  std::span<const std::vector<Estimate>> questions_;
  std::span<Joint> answers_;
  std::vector<Replicated> replicated_;
};

/// Where some models take groups of rows together, all must be resampled by those groups.
const Fit& with_largest_units(const std::deque<Margins>& sources, const Fit& whole) {
  const Fit* chosen = &whole;
  for (const Margins& source : sources) {
    const std::optional<Expression>& cluster = source.fit().sampling.cluster;
    if (!cluster || cluster == chosen->sampling.cluster) continue;
    if (chosen->sampling.cluster) {
      throw RequestError{
          say("The models have different groups, so the bootstrap needs {}, naming "
              "units that hold whole groups of each.",
              option("cluster"))};
    }
    chosen = &source.fit();
  }
  return *chosen;
}

}  // namespace

void replicate_answers(const std::deque<Margins>& sources,
                       std::span<const std::vector<Estimate>> questions, const Fit& whole,
                       const Runner& runner, std::span<Joint> answers) {
  std::size_t estimates = 0;
  for (const auto& question : questions) estimates += question.size();
  require_room_for_replicates(estimates, whole.options());
  const std::size_t replicates = *whole.options().replicates;
  for (Joint& joint : answers) joint.replicates = Matrix(replicates, joint.values.size());

  Replication replication(sources, questions, answers);
  const Fit& resampled = with_largest_units(sources, whole);
  const auto needs_resamples = [&](const Margins& source) {
    const bool is_sampled = source.fit().options().covariates == Covariates::sampled;
    return (is_sampled && !source.request().margins.empty()) ||
           !share_resamples(source.fit(), resampled);
  };
  if (std::ranges::any_of(sources, needs_resamples)) {
    replication.run_on_resamples(resampled, runner);
  } else {
    replication.run_on_fixed_rows(replicates, runner);
  }
  for (Joint& joint : answers) joint.covariance = sample_covariance(joint.replicates);
}

}  // namespace logitude
