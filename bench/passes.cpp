// Times the C++ library on data in memory, and each pass beside one plain read of the same columns.
//
// usage: passes FILE FORMULA [avx2]
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <iostream>
#include <string>
#include <vector>

#include <hwy/targets.h>

#include "analysis/verbs.hpp"
#include "base/parallel.hpp"
#include "data/packed_chunk.hpp"
#include "logitude/model.hpp"
#include "logitude/output.hpp"
#include "logitude/read.hpp"
#include "numeric/kernels.hpp"
#include "pass/thread_runner.hpp"

namespace logitude {
namespace {

double seconds_for(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median_seconds_for(const std::function<void()>& work) {
  std::vector<double> times(11);
  for (double& time : times) time = seconds_for(work);
  std::ranges::sort(times);
  return times[times.size() / 2];
}

class TimingRunner final : public Runner {
 public:
  explicit TimingRunner(const std::vector<Column>& columns) : runner_(columns, {}) {}

  [[nodiscard]] const Schema& schema() const override { return runner_.schema(); }
  [[nodiscard]] std::size_t rows() const override { return runner_.rows(); }

  void run(const AnyPass& pass, const std::function<void(std::any)>& receive) const override {
    const double seconds = median_seconds_for([&] { runner_.run(pass, [](const std::any&) {}); });
    std::fprintf(stderr, "%8.2f ms  %s, on 1 row in %zu\n", 1000 * seconds,
                 std::string(pass.schedule.stage).c_str(), pass.schedule.thinning);
    runner_.run(pass, receive);
  }

 private:
  ThreadRunner runner_;
};

void read_once(const std::vector<Column>& columns) {
  in_parallel(columns.size(), {}, "", [&](std::size_t j, unsigned) {
    for (const Chunk& chunk : columns[j].chunks) {
      const std::size_t doubles = chunk.size * width_of(chunk.storage) / sizeof(double);
      std::ignore = kernel::dot(static_cast<const double*>(chunk.values), nullptr, doubles);
    }
  });
}

void time_passes(const std::string& path, const std::string& formula) {
  const ModelRequest request(formula, {});
  const std::vector<Column> columns = read(path).load(request.columns());
  std::fprintf(stderr, "%8.2f ms  Reading the columns once\n",
               1000 * median_seconds_for([&] { read_once(columns); }));
  const TimingRunner runner(columns);
  std::ignore = margins_of(fit_model(request, runner), Verb::effects, {}, runner, {});

  Result result;
  const double seconds =
      median_seconds_for([&] { result = fit(Data(columns), formula).effects(); });
  std::fprintf(stderr, "seconds: %g\n", seconds);
  std::cout << render(result, {.format = Format::csv});
}

}  // namespace
}  // namespace logitude

int main(int count, char** words) {
  if (count < 3) return std::fputs("usage: passes FILE FORMULA [avx2]\n", stderr), 2;
  if (count > 3) hwy::DisableTargets(HWY_AVX2 - 1);
  logitude::time_passes(words[1], words[2]);
}
