#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace kumiko::cli {

// One option or positional argument. Only main.cpp knows the library that parses them.
struct Option {
  std::string names;        // "-o,--output", or "MODEL" for a positional.
  std::string placeholder;  // Such as "FILE". Empty for a flag.
  std::string help;
  std::function<void(const std::string&)> take;  // Called for each value; may throw UsageError.
  std::vector<std::string> choices;
  std::string group;
  bool required = false;
  bool repeats = false;  // It may be given several times.
  bool greedy = false;   // It takes all the values that follow.
};

// What a command accepts. Each call binds a variable, whose present value is the default.
class Options {
 public:
  // The heading, in the help, of the options that follow.
  void group(std::string name) { group_ = std::move(name); }

  Option& add(std::string names, std::string placeholder, std::string help,
              std::function<void(const std::string&)> take);
  Option& flag(std::string names, bool& value, std::string help);
  Option& text(std::string names, std::string placeholder, std::string& value, std::string help);
  // `--global a --global b`; set `greedy` for `--data a b`.
  Option& texts(std::string names, std::string placeholder, std::vector<std::string>& values,
                std::string help);
  // `--given a,b`
  Option& list(std::string names, std::vector<std::string>& values, std::string help);
  Option& integer(const std::string& names, int& value, int least, int most, std::string help);
  Option& seed(const std::string& names, std::uint64_t& value, std::string help);
  Option& positive_real(const std::string& names, std::string placeholder, std::string help,
                        std::function<void(double)> take);

  // The first choice is shown as the default.
  template <class Choice>
  Option& choice(const std::string& names, Choice& value,
                 const std::vector<std::pair<std::string, Choice>>& choices,
                 const std::string& help) {
    Option& option = add(names, "NAME", help + " (default: " + choices[0].first + ")",
                         [&value, choices](const std::string& given) {
                           for (const auto& [name, meaning] : choices) {
                             if (name == given) value = meaning;
                           }
                         });
    for (const auto& named : choices) option.choices.push_back(named.first);
    return option;
  }

  [[nodiscard]] const std::deque<Option>& all() const { return options_; }
  [[nodiscard]] std::deque<Option>& all() { return options_; }

 private:
  std::string group_ = "Options";
  std::deque<Option> options_;
};

// Every command also gets --threads, and runs on that many.
class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Options& options) = 0;
  // Returns the exit status. InputError and UsageError are reported by the caller.
  virtual int run() = 0;
};

std::unique_ptr<Command> make_train();
std::unique_ptr<Command> make_infer();
std::unique_ptr<Command> make_eval();
std::unique_ptr<Command> make_compare();
std::unique_ptr<Command> make_check();
std::unique_ptr<Command> make_audit();
std::unique_ptr<Command> make_explain();
std::unique_ptr<Command> make_atoms();
std::unique_ptr<Command> make_weights();
std::unique_ptr<Command> make_reproduce();
std::unique_ptr<Command> make_frames();
std::unique_ptr<Command> make_corpus();
std::unique_ptr<Command> make_demo();
std::unique_ptr<Command> make_run();

}  // namespace kumiko::cli
