#pragma once

#include <memory>

#include "runtime/options/options.h"

namespace kumiko::cli {

// Every command also gets --threads, and runs on that many.
class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Options& options) = 0;
  // Returns the exit status. InputError and UsageError are reported by the caller.
  virtual int run() = 0;
};

std::unique_ptr<Command> make_setup();
std::unique_ptr<Command> make_analyse();
std::unique_ptr<Command> make_train();
std::unique_ptr<Command> make_infer();
std::unique_ptr<Command> make_eval();
std::unique_ptr<Command> make_compare();
std::unique_ptr<Command> make_errors();
std::unique_ptr<Command> make_check();
std::unique_ptr<Command> make_audit();
std::unique_ptr<Command> make_suggest();
std::unique_ptr<Command> make_explain();
std::unique_ptr<Command> make_atoms();
std::unique_ptr<Command> make_weights();
std::unique_ptr<Command> make_reproduce();
std::unique_ptr<Command> make_frames();
std::unique_ptr<Command> make_lsp();
std::unique_ptr<Command> make_corpus();
std::unique_ptr<Command> make_demo();
std::unique_ptr<Command> make_run();

}  // namespace kumiko::cli
