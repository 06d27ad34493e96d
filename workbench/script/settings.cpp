#include "workbench/script/settings.h"

#include <fmt/core.h>

#include <array>
#include <climits>
#include <cmath>

#include "corpus_io/fields.h"
#include "workbench/script/script_text.h"

namespace kumiko::script {
namespace {

using Argument = ScriptCommand::Argument;

constexpr double kNoCap = 1e30;

// A setting that changes results, so that only the values that match kumiko's one way are taken.
struct Unchangeable {
  std::string_view name;
  std::array<std::string_view, 3> values;
  std::string_view reason;
};

constexpr auto kUnchangeable = std::to_array<Unchangeable>({
    {"learner.average", {"true"}, "kumiko always averages the weights"},
    {"learner.loss",
     {"globalNumErrors", "fpnp", "falseNegatives"},
     "kumiko's loss is the number of wrong atoms, which 'gold' formulas can change"},
    {"learner.maxCandidates", {"1"}, "kumiko updates against the one best answer"},
    {"learner.minCandidates", {"1"}, "kumiko updates against the one best answer"},
    {"learner.maxAtomCount", {}, "kumiko learns from every world"},
    {"learner.maxLossScaling", {"false"}, "kumiko weighs the loss alike in every epoch"},
    {"learner.initWeights", {"false"}, "use 'set collector.init' for a starting weight"},
    {"learner.solver", {"cut"}, "kumiko always uses the global formulas"},
    {"learner.update.signs", {"true"}, "kumiko always keeps to Double+ and Double-"},
    {"learner.update.version", {"1"}, "kumiko's passive-aggressive update is PA-I"},
    {"printer", {"default"}, "kumiko prints atoms only as .atoms"},
    {"eval", {}, "kumiko scores precision, recall and F over atoms"},
});

constexpr auto kInternal = std::to_array<std::string_view>(
    {"instancesCacheSize", "corpusCacheSize", "cacheFeatures", "sizePred", "evalScores",
     "learner.profile", "learner.saveAfterEpoch", "learner.minOrder", "learner.useGreedy",
     "learner.maxViolations", "learner.initWeight"});

[[noreturn]] void refuse(const ScriptCommand& command, std::string_view reason) {
  throw Refusal{fmt::format(
      "this value of '{0}' would change the result, and is not supported: {1}; to run without it, "
      "give --ignore {0}",
      command.words[1], reason)};
}

bool flag_in(const Argument& value) {
  if (value.kind != Argument::Kind::boolean) throw Refusal{"this setting is true or false"};
  return value.text == "true";
}

double real_in(const Argument& value) {
  const double real = std::strtod(value.text.c_str(), nullptr);
  if (value.kind > Argument::Kind::real || !std::isfinite(real)) {
    throw Refusal{"this setting takes a number"};
  }
  return real;
}

// kumiko solves exactly, so how thebeast is to approximate matters only if it drops formulas.
void check_solver_setting(std::string_view name, const ScriptCommand& command) {
  if (name == "maxOrder" || (name == "maxIterations" && command.values.back().text == "0")) {
    refuse(command, "kumiko uses every formula, unless 'without' removes it");
  }
}

}  // namespace

int integer_in(const Argument& value, int least) {
  const double real = std::strtod(value.text.c_str(), nullptr);
  if (value.kind != Argument::Kind::integer || real < least || real >= INT_MAX) {
    throw Refusal{fmt::format("expected an integer from {} to {}", least, INT_MAX - 1)};
  }
  return static_cast<int>(real);
}

Settings::Settings() {
  training.epochs = 0;
  training.loss_augmented = false;
  training.max_step = kNoCap;
  training.collect = Collect::gold;
}

bool Settings::set(const ScriptCommand& command, const Program& program) {
  if (command.words.size() != 2 || command.values.empty()) {
    throw Refusal{"expected 'set NAME = VALUE;', with any text in quotes"};
  }
  std::string_view name = command.words[1];
  if (std::ranges::count(kInternal, name) > 0) return false;
  const auto* const fixed = std::ranges::find(kUnchangeable, name, &Unchangeable::name);
  if (fixed != kUnchangeable.end()) {
    const std::string& value = command.values.back().text;
    if (value.empty() || std::ranges::count(fixed->values, value) == 0) {
      refuse(command, fixed->reason);
    }
    return true;
  }
  if (skip(name, "solver.") || skip(name, "learner.solver.")) {
    check_solver_setting(name, command);
    return false;
  }
  if (skip(name, "evalrestrict.")) {
    restrict_scores(name, command, program);
    return true;
  }
  if (skip(name, "collector.") ? set_collector(name, command, program)
                               : skip(name, "learner.") && set_learner(name, command)) {
    return true;
  }
  throw Refusal{fmt::format("there is no setting '{0}'; to run without it, give --ignore {0}",
                            command.words[1])};
}

bool Settings::set_collector(std::string_view name, const ScriptCommand& command,
                             const Program& program) {
  const Argument& value = command.values.back();
  if (name == "init") {
    initial_weight = real_in(value);
  } else if (name == "cutoff") {
    cutoff = integer_in(value, 0);
  } else if (skip(name, "cutoff.")) {
    const std::optional<WeightId> weight = program.find_weight(name);
    if (!weight) throw Refusal{fmt::format("there is no weight '{}'", name)};
    cutoffs[*weight] = integer_in(value, 0);
  } else {
    return false;
  }
  return true;
}

bool Settings::set_learner(std::string_view name, const ScriptCommand& command) {
  const Argument& value = command.values.back();
  if (name.starts_with("loss.")) refuse(command, "write the loss as 'gold' formulas");
  if (name == "numEpochs") {
    training.epochs = integer_in(value, 0);
  } else if (name == "penalizeGold" || name == "rewardBad") {
    training.loss_augmented = flag_in(value);
  } else if (name == "update.aggressiveness") {
    aggressiveness = real_in(value);
    if (aggressiveness <= 0) throw Refusal{"this setting takes a number above 0"};
  } else if (name == "update") {
    passive_aggressive = value.text == "pa";
    if (!passive_aggressive && value.text != "mira" && value.text != "perceptron") {
      throw Refusal{R"(the update is "mira", "pa" or "perceptron")"};
    }
    training.learner = value.text == "perceptron" ? Learner::perceptron : Learner::mira;
  } else {
    return false;
  }
  training.max_step = passive_aggressive ? aggressiveness : kNoCap;
  return true;
}

void Settings::restrict_scores(std::string_view name, const ScriptCommand& command,
                               const Program& program) {
  const std::optional<PredicateId> id = program.find_predicate(name);
  if (!id || program.predicates[*id].types.size() + 1 != command.values.size()) {
    throw Refusal{"expected a predicate, with a constant or '*' for each of its arguments"};
  }
  if (!flag_in(command.values.back())) return;
  Unscored& pattern = unscored.emplace_back(Unscored{*id});
  for (const Argument& value : std::span(command.values).first(command.values.size() - 1)) {
    pattern.arguments.push_back(value.kind == Argument::Kind::any ? std::nullopt
                                                                  : std::optional(value.text));
  }
}

}  // namespace kumiko::script
