#include "signals.hpp"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <optional>

#include "base/atomic_file.hpp"
#include "logitude/error.hpp"
#include "progress_bar.hpp"

namespace logitude::cli {
namespace {

void tidy_up_and_die(int signal) {
  remove_unfinished_files();
  erase_progress_bar();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

std::optional<Data> watched;

/// The signal comes from this thread's own reading of the file, so no lock that is needed is held.
void explain_lost_pages(int signal) {
  try {
    watched->source().check_files();
  } catch (const DataError& error) {
    remove_unfinished_files();
    erase_progress_bar();
    std::fprintf(stderr, "logitude: %s\n", error.what());
    std::_Exit(3);
  }
  tidy_up_and_die(signal);
}

}  // namespace

void tidy_up_on_signals() {
  struct sigaction tidy{};
  tidy.sa_handler = tidy_up_and_die;
  sigfillset(&tidy.sa_mask);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE}) {
    struct sigaction inherited{};
    sigaction(signal, nullptr, &inherited);
    // `nohup` and `&` ignore some on purpose; that a reader has left is never worth a message.
    if (inherited.sa_handler != SIG_IGN || signal == SIGPIPE) sigaction(signal, &tidy, nullptr);
  }
  // Passing a limit on file size then fails the write, which gets a message.
  std::signal(SIGXFSZ, SIG_IGN);
}

void watch_files_of(const Data& data) {
  watched = data;
  struct sigaction explain{};
  explain.sa_handler = explain_lost_pages;
  sigaction(SIGBUS, &explain, nullptr);
}

}  // namespace logitude::cli
