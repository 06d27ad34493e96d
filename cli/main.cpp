#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <exception>
#include <new>

#include "base/error.h"
#include "base/temporary.h"
#include "cli/console.h"
#include "cli/options/shared_options.h"
#include "cli/parser.h"
#include "cli/signals.h"
#include "workbench/threads.h"

namespace kumiko::cli {
namespace {

struct CommandMaker {
  const char* name;
  const char* summary;
  std::unique_ptr<Command> (*make)();
};

constexpr auto kCommands = std::to_array<CommandMaker>({
    {"setup", "Train the models for plain Japanese text, once", make_setup},
    {"analyse", "Find who did what to whom in plain Japanese text", make_analyse},
    {"train", "Learn a model's weights from labelled data", make_train},
    {"infer", "Find the best answer for each world", make_infer},
    {"eval", "Score answers against gold data", make_eval},
    {"compare", "Train and score several systems, and test their differences", make_compare},
    {"errors", "List a system's mistakes, and the facts that they share", make_errors},
    {"check", "Find the mistakes in formula files, and in data", make_check},
    {"audit", "See how far the gold data obeys each global formula", make_audit},
    {"suggest", "Find global formulas that the gold obeys and the model breaks", make_suggest},
    {"explain", "Show why an atom is true, or why not", make_explain},
    {"atoms", "Write the facts that formulas can use, as .atoms", make_atoms},
    {"weights", "Write a trained model's weights as text", make_weights},
    {"reproduce", "Run the experiments of a paper again", make_reproduce},
    {"frames", "Build, import and show case frames", make_frames},
    {"run", "Run a script written for markov thebeast", make_run},
    {"lsp", "Serve an editor: mistakes, descriptions and definitions in .pml files", make_lsp},
    {"corpus", "Get a public corpus", make_corpus},
    {"demo", "Train and test three models on the sample corpus", make_demo},
});

// The model is loaded into the main thread's heap. On small pages, faults are half of the time to
// start, and weight look-ups miss the TLB. All of this is advice, which the system may ignore.
void prefer_huge_pages() {
  constexpr int kAdvisedBytes = 64 << 20;
  constexpr int kLargestOnHeap = 16 << 20;
  mallopt(M_MMAP_THRESHOLD, kLargestOnHeap);
  mallopt(M_TOP_PAD, kAdvisedBytes);
  char* const end = static_cast<char*>(sbrk(0));
  // Volatile, so that the heap really grows.
  void* volatile block = std::malloc(kLargestOnHeap / 2);
  madvise(end, static_cast<char*>(sbrk(0)) - end, MADV_HUGEPAGE);
  std::free(block);
}

// Otherwise a file of ours would take the place of a closed stream, and get our messages.
void fill_closed_streams() {
  int spare = 0;
  do {
    spare = open("/dev/null", O_PATH);
  } while (spare >= 0 && spare <= STDERR_FILENO);
  close(spare);
}

int run(int argc, const char* const* argv) {
  std::vector<std::unique_ptr<Command>> commands;
  std::vector<Subcommand> subcommands;
  int threads = 0;
  for (const CommandMaker& maker : kCommands) {
    Options options;
    declare_threads(options, threads);
    commands.emplace_back(maker.make())->declare(options);
    subcommands.push_back({maker.name, maker.summary, std::move(options)});
  }
  const std::optional<std::size_t> chosen = parse_arguments(subcommands, argc, argv);
  int status = 0;
  if (chosen) run_job(threads, [&] { status = commands[*chosen]->run(); });
  clear_progress();
  return status;
}

// Says what went wrong, and returns the exit status.
int report(const std::exception_ptr& fault) {
  try {
    std::rethrow_exception(fault);
  } catch (const Interrupted&) {
    return 1;
  } catch (const UsageError& error) {
    say(error.diagnostics().front());
    say("Run with --help to see the options.");
    return 2;
  } catch (const InputError& error) {
    for (const Diagnostic& diagnostic : error.diagnostics()) say(diagnostic);
  } catch (const std::bad_alloc&) {
    say("error: out of memory");
  } catch (const std::exception& error) {
    say(std::string("error: ") + error.what());
  }
  return 1;
}

// One of TBB's threads throws where nothing can catch it if the system refuses it another thread.
[[noreturn]] void end_on_uncaught() {
  remove_temporaries();
  if (!std::current_exception()) std::abort();
  report(std::current_exception());
  std::_Exit(1);
}

}  // namespace
}  // namespace kumiko::cli

int main(int argc, char** argv) {
  using namespace kumiko::cli;
  fill_closed_streams();
  prefer_huge_pages();
  std::set_terminate(end_on_uncaught);
  int status = 0;
  try {
    handle_signals();
    status = run(argc, argv);
  } catch (...) {
    end_if_pipe_closed();
    status = report(std::current_exception());
  }
  end_if_signalled();
  return status;
}
