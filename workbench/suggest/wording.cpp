#include "workbench/suggest/wording.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

namespace kumiko::suggestion {
namespace {

using Kind = Conjunct::Kind;
using Texts = std::vector<std::string>;

constexpr std::size_t kLineWidth = 100;

std::string joined(const Texts& texts, std::string_view separator = " & ") {
  return fmt::to_string(fmt::join(texts, separator));
}

class Writer {
 public:
  Writer(const Sample& sample, const Candidate& candidate, std::string name)
      : sample_(sample),
        candidate_(candidate),
        premise_(candidate.family->premise),
        conclusion_(*candidate.conclusion),
        name_(std::move(name)),
        variables_(premise_.variables) {
    std::ranges::copy(conclusion_.variables, std::back_inserter(variables_));
    terms_.resize(variables_.size(), "_");
    name_variables();
    write_conditions();
  }

  std::string write(double penalty) && {
    const bool is_hard = std::isinf(penalty);
    std::string head = "factor " + name_ + ":";
    if (!conditions_.empty()) {
      const std::string condition = "if " + joined(conditions_) + (is_hard ? ":" : "");
      head += (head.size() + condition.size() < kLineWidth ? " " : "\n  ") + condition;
    }
    const std::string body =
        is_hard ? formula(false) + ";" : fmt::format("add [{}] * -{};", formula(true), penalty);
    return table_ + head + (head.size() + body.size() < kLineWidth ? " " : "\n  ") + body + "\n";
  }

 private:
  [[nodiscard]] std::string constant(Slot slot, Value value) const {
    return spell_constant(sample_, variables_[slot].type, value).value();
  }
  [[nodiscard]] bool is_constant(const Conjunct& condition) const {
    return condition.kind == Kind::is && !condition.is_negated &&
           is_symbolic(variables_[condition.slots[0]].type);
  }

  // After i comes j, unless that is another argument's name. After item comes item2.
  [[nodiscard]] std::string unused_variable(const std::string& stem) const {
    const auto is_free = [&](const std::string& name) {
      return std::ranges::count(terms_, name) == 0 &&
             (name == stem || std::ranges::count(variables_, name, &SlotName::name) == 0);
    };
    if (is_free(stem)) return stem;
    constexpr int kNearLetters = 3;
    for (int step = 1; stem.size() == 1 && step <= kNearLetters && stem[0] + step <= 'z'; ++step) {
      if (std::string name{static_cast<char>(stem[0] + step)}; is_free(name)) return name;
    }
    for (int number = 2;; ++number) {
      if (std::string name = stem + std::to_string(number); is_free(name)) return name;
    }
  }

  // dep(i,j,"conj") makes dep(i,j,_) needless.
  [[nodiscard]] bool is_narrowed(const Conjunct& fact) const {
    const FactPattern& wide = sample_.facts[fact.source];
    const auto agrees = [](const std::string& own, const std::string& other) {
      return own == other || (own == "_" && !other.empty());
    };
    return wide.comparison.empty() &&
           std::ranges::any_of(candidate_.conditions, [&](const Conjunct& one) {
             return one.kind == Kind::fact && !one.is_negated && one.slots == fact.slots &&
                    sample_.facts[one.source].predicate == wide.predicate &&
                    std::ranges::equal(wide.arguments, sample_.facts[one.source].arguments, agrees);
           });
  }

  void name_variables() {
    std::map<Slot, std::string> fixed;
    if (const Labels& labels = candidate_.labels[0]; candidate_.labels.size() == 1) {
      for (const auto& [slot, value] : named_labels(labels)) fixed[slot] = constant(slot, value);
    }
    for (const Conjunct& condition : candidate_.conditions) {
      if (!is_constant(condition)) continue;
      fixed[condition.slots[0]] = constant(condition.slots[0], condition.value);
    }
    std::map<Slot, const Conjunct*> steps;
    for (const auto* conjuncts : {&premise_.conjuncts, &conclusion_.conjuncts}) {
      for (const Conjunct& one : *conjuncts) {
        if (one.kind == Kind::step) steps[one.slots[0]] = &one;
      }
    }
    for (Slot slot = 0; slot < variables_.size(); ++slot) {
      const bool is_own = slot >= premise_.variables.size();
      if (!is_own && std::ranges::count(premise_.keys, slot) == 0) continue;
      if (fixed.contains(slot)) {
        terms_[slot] = fixed[slot];
      } else if (steps.contains(slot)) {
        terms_[slot] = fmt::format("{}{:+}", terms_[steps[slot]->slots[1]], steps[slot]->value);
      } else {
        terms_[slot] = unused_variable(variables_[slot].name);
        const bool is_listed =
            slot == conclusion_.label && candidate_.labels[0].of_conclusion != Labels::kAny;
        (is_own && !is_listed ? counted_ : outer_).push_back(slot);
      }
    }
  }

  [[nodiscard]] std::vector<std::pair<Slot, Value>> named_labels(const Labels& labels) const {
    std::vector<std::pair<Slot, Value>> named;
    if (labels.of_premise != Labels::kAny) {
      named.emplace_back(premise_.label.value(), labels.of_premise);
    }
    if (labels.of_conclusion != Labels::kAny) {
      named.emplace_back(conclusion_.label.value(), labels.of_conclusion);
    }
    return named;
  }

  [[nodiscard]] std::string text_of(const Conjunct& conjunct) const {
    Texts arguments;
    for (const Slot slot : conjunct.slots) arguments.push_back(terms_[slot]);
    const auto compared = [&](std::string_view plain, std::string_view negated) {
      return joined(arguments, conjunct.is_negated ? negated : plain);
    };
    const auto atom = [&](const std::string& predicate, const Texts& values) {
      return fmt::format("{}{}({})", conjunct.is_negated ? "!" : "", predicate,
                         joined(values, ","));
    };
    switch (conjunct.kind) {
      case Kind::decision:
        return atom(sample_.decisions[conjunct.source].name, arguments);
      case Kind::fact: {
        const FactPattern& pattern = sample_.facts[conjunct.source];
        if (!pattern.comparison.empty()) {
          return fmt::format(fmt::runtime(pattern.comparison), arguments[0], arguments[1]);
        }
        Texts values = pattern.arguments;
        for (const std::string& argument : arguments) *std::ranges::find(values, "") = argument;
        return atom(pattern.predicate, values);
      }
      case Kind::less:
        return compared(" < ", " >= ");
      case Kind::at_most:
        return compared(" <= ", " > ");
      case Kind::is:
        arguments.push_back(constant(conjunct.slots[0], conjunct.value));
        [[fallthrough]];
      default:
        return compared(" == ", " != ");
    }
  }

  // A variable of an open type would otherwise take every constant that training has seen.
  void confine(const std::vector<Slot>& slots, std::span<const Conjunct> conjuncts,
               Texts& texts) const {
    for (const Slot slot : slots) {
      const TypeId type = variables_[slot].type;
      const auto binds = [&](const Conjunct& one) {
        return one.kind == Kind::fact && std::ranges::count(one.slots, slot) > 0;
      };
      const auto is_label = [&](const Decision& one) {
        return one.label && one.types[*one.label] == type;
      };
      if (is_symbolic(type) && !sample_.is_closed[type] && sample_.ranges.contains(type) &&
          std::ranges::none_of(conjuncts, binds) &&
          std::ranges::none_of(sample_.decisions, is_label)) {
        texts.push_back(text_of({Kind::fact, {slot}, sample_.ranges.at(type)}));
      }
    }
  }

  void write_conditions() {
    for (const Conjunct& one : premise_.conjuncts) {
      const bool has_keys_only =
          std::ranges::none_of(one.slots, [&](Slot slot) { return terms_[slot] == "_"; });
      if (one.kind == Kind::decision) {
        premises_.push_back(text_of(one));
      } else if (one.kind == Kind::fact ? !is_narrowed(one)
                                        : one.kind != Kind::step && has_keys_only) {
        conditions_.push_back(text_of(one));
      }
    }
    confine(outer_, premise_.conjuncts, conditions_);
    for (const Conjunct& one : candidate_.conditions) {
      // Once a variable has its constant, a condition that it lacks another says nothing.
      const bool is_moot = one.kind == Kind::is && std::ranges::count(outer_, one.slots[0]) == 0 &&
                           is_symbolic(variables_[one.slots[0]].type);
      if (!is_moot) conditions_.push_back(text_of(one));
    }
    if (candidate_.labels.size() > 1) write_labels();
  }

  void write_labels() {
    const std::vector<std::pair<Slot, Value>> first = named_labels(candidate_.labels[0]);
    std::map<Value, Texts> lists;  // Of the last label, by the first if there are two.
    for (const Labels& labels : candidate_.labels) {
      const auto named = named_labels(labels);
      lists[named.size() > 1 ? named[0].second : 0].push_back(
          constant(named.back().first, named.back().second));
    }
    const Slot slot = first[0].first;
    if (first.size() == 1) {
      const TypeId type = variables_[slot].type;
      if (sample_.is_closed[type] && lists[0].size() == sample_.constants[type].size()) return;
      conditions_.push_back(fmt::format("{} in {{{}}}", terms_[slot], joined(lists[0], ", ")));
      return;
    }
    for (const auto& [value, list] : lists) {
      table_ += fmt::format("define {}Pair({}, {});\n", name_, constant(slot, value),
                            list.size() == 1 ? list[0] : "[" + joined(list, ", ") + "]");
    }
    conditions_.push_back(
        fmt::format("{}Pair({},{})", name_, terms_[slot], terms_[first[1].first]));
  }

  // What must hold, or what breaks it.
  [[nodiscard]] std::string formula(bool is_breach) const {
    Texts parts;
    for (const Conjunct& one : conclusion_.conjuncts) {
      if (one.kind != Kind::step) parts.push_back(text_of(one));
    }
    confine(counted_, conclusion_.conjuncts, parts);
    Texts names;
    for (const Slot slot : counted_) names.push_back(terms_[slot]);
    const auto [is_upper, count] = candidate_.bound;
    if (conclusion_.is_count) {
      const char* relation = is_upper ? (is_breach ? ">" : "<=") : (is_breach ? "<" : ">=");
      return fmt::format("|{}: {}| {} {}", joined(names, ","), joined(parts), relation, count);
    }
    std::string match = joined(parts);
    const bool is_negated = is_upper != is_breach;
    if (!names.empty()) match = fmt::format("exists {}: {}", joined(names, ","), match);
    if (is_negated) match = names.empty() ? "!" + match : "!(" + match + ")";
    return joined(premises_) + (is_breach ? " & " : " => ") + match;
  }

  const Sample& sample_;
  const Candidate& candidate_;
  const Premise& premise_;
  const Conclusion& conclusion_;
  std::string name_;
  std::vector<SlotName> variables_;
  Texts terms_;                // By slot.
  std::vector<Slot> outer_;    // The variables that are written, less the counted ones.
  std::vector<Slot> counted_;  // By a count or an `exists`.
  Texts conditions_;
  Texts premises_;
  std::string table_;
};

// "R-ARG0" gives "RArg0". It is empty unless the label is plain ASCII that starts with a letter.
std::string as_name(std::string_view label) {
  const auto is_ascii = [](unsigned char byte) { return byte < 128; };
  if (label.empty() || !std::ranges::all_of(label, is_ascii) || std::isalpha(label[0]) == 0)
    return "";
  std::string name;
  char previous = ' ';
  for (const char letter : label) {
    if (std::isalnum(letter) != 0) {
      const int in_word = std::isupper(previous) != 0 ? std::tolower(letter) : letter;
      name += static_cast<char>(std::isalnum(previous) != 0 ? in_word : std::toupper(letter));
    }
    previous = letter;
  }
  return name;
}

}  // namespace

std::string name_of(const Sample& sample, const Candidate& candidate) {
  constexpr std::array<std::string_view, 7> kNumbers{"None", "One",  "Two", "Three",
                                                     "Four", "Five", "Six"};
  const Conclusion& conclusion = *candidate.conclusion;
  // An atom goes by its label if the formula has just one for it, and else by its predicate.
  const auto name_in = [&](const std::vector<Conjunct>& conjuncts, Value label) -> std::string {
    const auto atom = std::ranges::find(conjuncts, Kind::decision, &Conjunct::kind);
    if (atom == conjuncts.end()) return "";
    const Decision& decision = sample.decisions[atom->source];
    if (label == Labels::kAny || candidate.labels.size() > 1) return decision.name;
    const std::string name =
        as_name(sample.constants[decision.types[decision.label.value()]][label]);
    return name.empty() ? decision.name : name;
  };
  std::string first = name_in(candidate.family->premise.conjuncts, candidate.labels[0].of_premise);
  std::string last = name_in(conclusion.conjuncts, candidate.labels[0].of_conclusion);
  if (first.empty()) first = last;
  if (last.empty()) last = sample.facts[conclusion.conjuncts[0].source].predicate;
  first[0] = static_cast<char>(std::tolower(first[0]));
  last[0] = static_cast<char>(std::toupper(last[0]));
  const auto [is_upper, count] = candidate.bound;
  return fmt::format(
      fmt::runtime(is_upper ? conclusion.name_at_most : conclusion.name_at_least), first, last,
      count < kNumbers.size() ? std::string(kNumbers[count]) : std::to_string(count));
}

std::string statements_of(const Sample& sample, const Candidate& candidate, const std::string& name,
                          double penalty) {
  return Writer(sample, candidate, name).write(penalty);
}

}  // namespace kumiko::suggestion
