#include "runtime/formats/answers.h"

#include <fmt/core.h>

#include <array>

#include "runtime/model/names.h"

namespace kumiko {
namespace {

template <class Visit>
void for_each_atom(const Program& program, const std::vector<Table>& atoms, Visit&& visit) {
  for (PredicateId id = 0; id < program.predicates.size(); ++id) {
    if (!program.predicates[id].is_unknown()) continue;
    for (std::size_t row = 0; row < atoms[id].size(); ++row) visit(id, row);
  }
}

void append_marginals(const World& world, const Answer& answer, std::string& out,
                      const FrontEnd* front_end) {
  if (!answer.summation) return;
  const auto [precision, largest_error, log_partition] = *answer.summation;
  out += fmt::format("\n{}: {}, {}, ", world.name,
                     answer.marginals.empty() ? "samples" : "marginals", name_of(precision));
  out += precision == Precision::exact ? fmt::format("log Z {:.6g}", log_partition + 0.0)
                                       : fmt::format("largest error {:.4f}", largest_error);
  for (PredicateId id = 0; id < answer.marginals.size(); ++id) {
    const auto& [atoms, probabilities, errors] = answer.marginals[id];
    for (std::size_t row = 0; row < atoms.size(); ++row) {
      out += fmt::format("\n  {:.4f}", probabilities[row]);
      if (!errors.empty()) out += fmt::format(" ± {:.4f}", errors[row]);
      out += "  " + spell_atom(front_end, world, id, atoms[row]);
    }
  }
}

}  // namespace

std::string_view name_of(Status status) {
  constexpr std::array<std::string_view, 5> kNames{"optimal", "optimal by stage", "limit reached",
                                                   "unsolved", "infeasible"};
  return kNames[static_cast<std::size_t>(status)];
}

std::string_view name_of(Precision precision) {
  constexpr std::array<std::string_view, 4> kNames{"exact", "sampled", "limit reached",
                                                   "chains disagree"};
  return kNames[static_cast<std::size_t>(precision)];
}

std::optional<Diagnostic> describe_imprecision(const World& world, const Answer& answer) {
  if (!answer.summation || answer.summation->precision <= Precision::sampled) return std::nullopt;
  return Diagnostic::warning(
      Code::not_proven,
      fmt::format(
          "in world '{}', {} standard errors of up to {:.2g}; {} allows more time", world.name,
          answer.summation->precision == Precision::chains_disagree
              ? "the chains disagree, so do not trust its probabilities or samples; they have"
              : "sampling reached the limit with",
          answer.summation->largest_error, option("time-limit")),
      world.position);
}

Diagnostic describe_shortfall(const World& world, const Answer& answer) {
  if (answer.status == Status::limit_reached) {
    return Diagnostic::warning(
        Code::not_proven,
        fmt::format("world '{}' reached the limit; its answer obeys every hard formula, with a gap "
                    "of at most {:.6g} to the best score{}{}",
                    world.name, answer.bound - answer.score,
                    answer.unfinished.margins ? "; its margins are only lower bounds" : "",
                    answer.unfinished.runners_up ? "; some of its runners-up may be missing" : ""),
        world.position);
  }
  const auto error = [&](Code code, std::string_view state) {
    return Diagnostic::error(code, fmt::format("world '{}' is {}", world.name, state),
                             world.position);
  };
  if (answer.unfinished.grounding) {
    return error(Code::out_of_time, "unsolved: it could not be grounded within the time limit");
  }
  if (answer.unfinished.marginals) {
    return error(Code::out_of_time,
                 "unsolved: its probabilities could not be found within the time limit");
  }
  if (answer.status == Status::infeasible) {
    return error(Code::infeasible, "infeasible: no answer obeys every hard formula");
  }
  return error(Code::unsolved,
               "unsolved: no answer was found within the limit; see " + option("time-limit"));
}

bool has_extras(const Answer& answer) {
  return answer.summation || !answer.margins.empty() || !answer.runners_up.empty();
}

void append_text(const Program& program, const World& world, const Answer& answer, std::string& out,
                 const FrontEnd* front_end) {
  out += fmt::format("{}: {}", world.name, name_of(answer.status));
  if (has_answer(answer.status)) {
    out += fmt::format(", score {:.6g}", answer.score + 0.0);
    for_each_atom(program, answer.atoms, [&](PredicateId id, std::size_t row) {
      out += "\n  " + spell_atom(front_end, world, id, answer.atoms[id][row]);
      if (!answer.margins.empty()) out += fmt::format("  margin {:.6g}", answer.margins[id][row]);
    });
  }
  append_marginals(world, answer, out, front_end);
  const auto append_others = [&](std::string_view kind, std::size_t number,
                                 const std::vector<RunnerUp>& others) {
    for (const RunnerUp& other : others) {
      out +=
          fmt::format("\n{}: {} {}, score {:.6g}", world.name, kind, number++, other.score + 0.0);
      for_each_atom(program, other.atoms, [&](PredicateId id, std::size_t row) {
        out += "\n  " + spell_atom(front_end, world, id, other.atoms[id][row]);
      });
    }
  };
  append_others("answer", 2, answer.runners_up);
  append_others("sample", 1, answer.samples);
  out += '\n';
}

std::vector<std::vector<const Arc*>> relations_by_phrase(const Document& document,
                                                         std::span<const Arc> relations) {
  std::vector<std::vector<const Arc*>> by_phrase(document.phrases.size());
  for (const Arc& relation : relations) by_phrase[relation.source].push_back(&relation);
  // Cases have a customary order, which is not that of their code points.
  constexpr std::array<std::string_view, 3> kFirst{"ガ", "ヲ", "ニ"};
  for (std::vector<const Arc*>& of_phrase : by_phrase) {
    std::ranges::stable_sort(of_phrase, {}, [&](const Arc* relation) {
      return std::ranges::find(kFirst, relation->type);
    });
  }
  return by_phrase;
}

bool is_omitted(const Document& document, const Arc& relation) {
  if (relation.is_coreference()) return false;
  if (relation.is_exophoric()) return true;
  const Phrase& target = document.phrases[relation.target];
  // Only Japanese, which has bunsetsu, omits arguments.
  return target.bunsetsu != kNoIndex && target.head != relation.source &&
         document.phrases[relation.source].head != relation.target;
}

std::string describe_predicate(const Document& document, std::span<const Arc* const> relations,
                               std::function<std::string(int phrase)> name_of_phrase) {
  if (!name_of_phrase) {
    name_of_phrase = [&](int phrase) { return document.surface(document.phrases[phrase].tokens); };
  }
  std::string line = name_of_phrase(relations.front()->source) + " ←";
  for (const Arc* relation : relations) {
    line += fmt::format("{}{}: ", relation == relations.front() ? " " : "  ", relation->type);
    line += relation->is_exophoric() ? relation->referent : name_of_phrase(relation->target);
    if (is_omitted(document, *relation)) line += " (omitted)";
  }
  return line;
}

void append_text(const Document& document, const Analysis& analysis, std::string& out) {
  const auto by_phrase = relations_by_phrase(document, analysis.relations);
  for (const Sentence& sentence : document.sentences) {
    out += fmt::format("{}: {}\n", sentence.id, document.surface(sentence.tokens));
    for (int phrase = sentence.phrases.begin; phrase < sentence.phrases.end; ++phrase) {
      if (by_phrase[phrase].empty()) continue;
      out += fmt::format("  {}\n", describe_predicate(document, by_phrase[phrase]));
    }
  }
  out += '\n';
}

}  // namespace kumiko
