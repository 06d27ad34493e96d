#include "runtime/formats/atoms_scorer.h"

#include <fmt/core.h>

#include <array>
#include <set>
#include <utility>

#include "corpus_io/atoms/atoms_file.h"
#include "engine/learn/parallel.h"
#include "runtime/data/plain_atoms.h"
#include "runtime/data/spans.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

const std::string kHidden = "hidden";
const std::string kSpans = "spans";
const std::string kNoSpans = "none";

// Both tables are normalised. With `nodes`, only the atoms of the labelled ones count.
Tally tally_of(const Table& gold, const Table& system, const PartialLabels* nodes = nullptr) {
  Tally tally{.gold = static_cast<std::int64_t>(gold.size())};
  for (std::size_t row = 0; row < system.size(); ++row) {
    if (nodes != nullptr && !nodes->labelled.contains(system[row].first(1))) continue;
    ++tally.system;
    if (gold.contains(system[row])) ++tally.correct;
  }
  return tally;
}

// The atoms are those of one predicate.
Tally tally_spans(std::vector<PlainAtom> gold, std::vector<PlainAtom> system,
                  const std::string& predicate) {
  const std::span name(&predicate, 1);
  return tally_atoms(with_spans(std::move(gold), name), with_spans(std::move(system), name),
                     name)[0];
}

// What the option `spans` names, or else the predicates for which marks_spans(name) holds.
template <class MarksSpans>
std::vector<std::string> choose_spans(const NamedValues& options,
                                      std::span<const std::string> predicates,
                                      MarksSpans&& marks_spans) {
  std::vector<std::string> names;
  const auto stated = options.find(kSpans);
  if (stated == options.end()) {
    std::ranges::copy_if(predicates, std::back_inserter(names), marks_spans);
  } else if (stated->second != kNoSpans) {
    names = split_names(stated->second);
  }
  for (const std::string& name : names) {
    if (std::ranges::count(predicates, name) > 0) continue;
    throw UsageError(fmt::format("{}: '{}' is not among what is scored", option(kSpans), name));
  }
  return names;
}

ScoreSheet blank_with_spans(const std::vector<std::string>& predicates,
                            const std::vector<std::string>& by_span) {
  ScoreSheet scores = blank_scores(predicates);
  if (!by_span.empty()) scores.settings["scored by span"] = join_names(by_span);
  return scores;
}

template <class Predicates, class TallyOf>
std::vector<Tally> with_total(const Predicates& predicates, TallyOf&& tally) {
  std::vector<Tally> tallies;
  tallies.reserve(predicates.size() + 1);
  Tally total;
  for (const auto& predicate : predicates) total += tallies.emplace_back(tally(predicate));
  tallies.push_back(total);
  return tallies;
}

// Without a model there are no types, so each row is one constant: its fields, spelt one way.
class UntypedWorlds {
 public:
  explicit UntypedWorlds(const EntryPair& pair) {
    read(pair.system, 1);
    system_tables_ = tables_.size();
    read(pair.gold, 0);
  }

  // `by_system` gets the names of the tables that the system has.
  [[nodiscard]] std::vector<std::pair<std::string_view, Tally>> tallies(
      std::vector<std::string_view>& by_system) {
    std::vector<std::pair<std::string_view, Tally>> all;
    for (Both& both : tables_) {
      if (all.size() < system_tables_) by_system.push_back(both.name);
      for (Table& side : both.sides) side.normalise();
      all.emplace_back(both.name, tally_of(both.sides[0], both.sides[1]));
    }
    return all;
  }

 private:
  struct Both {
    std::string_view name;
    std::array<Table, 2> sides{Table(1), Table(1)};
  };

  void read(const Entry& entry, std::size_t side) {
    const atoms::Text text = atoms::text_of(entry.piece);
    std::string spelt;
    for (atoms::Tables tables(text); const auto table = tables.next();) {
      const std::uint32_t id = names_.intern(table->name);
      if (id == tables_.size()) tables_.push_back({table->name});
      for (atoms::Rows rows(text, *table); rows.next();) {
        for (spelt.clear(); !rows.row_ends(); spelt += ' ') rows.append_untyped_field(spelt);
        tables_[id].sides[side].add({rows_.intern(spelt)});
      }
    }
  }

  Symbols names_;
  Symbols rows_;
  std::vector<Both> tables_;  // Those of the system first.
  std::size_t system_tables_ = 0;
};

}  // namespace

ScoreSheet blank_scores(const std::vector<std::string>& predicates) {
  ScoreSheet scores{.headline = predicates.size(),
                    .total = std::vector<Tally>(predicates.size() + 1)};
  for (const std::string& name : predicates) scores.measures.push_back({name, "all"});
  scores.measures.push_back({"all", "all"});
  return scores;
}

std::vector<Tally> tally_atoms(std::span<const PlainAtom> gold, std::span<const PlainAtom> system,
                               std::span<const std::string> predicates) {
  return with_total(predicates, [&](const std::string& name) {
    Tally tally{.gold = std::ranges::count(gold, name, &PlainAtom::predicate)};
    for (const PlainAtom& atom :
         std::ranges::equal_range(system, name, {}, &PlainAtom::predicate)) {
      ++tally.system;
      if (std::binary_search(gold.begin(), gold.end(), atom)) ++tally.correct;
    }
    return tally;
  });
}

std::vector<TaskOption> atoms_scorer_options() {
  return {{kHidden, "For plain atoms: the predicates to score, separated by commas"},
          {kSpans, "Those of them to score by span, or none (default: those with BIO tags)"}};
}

std::vector<std::string> chosen_predicates(const NamedValues& options) {
  for (const auto& [name, value] : options) {
    if (name == kHidden || name == kSpans) continue;
    throw UsageError(fmt::format("{} does not apply to plain atoms", option(name)));
  }
  const auto stated = options.find(kHidden);
  return stated == options.end() ? std::vector<std::string>() : split_names(stated->second);
}

std::vector<std::string> span_predicates(const NamedValues& options,
                                         std::span<const std::string> predicates,
                                         std::span<const DocumentPiece* const> gold) {
  return choose_spans(options, predicates, [&](const std::string& name) {
    TagSurvey tags;
    for (std::size_t i = 0; i < gold.size() && !tags.is_ruled_out(); ++i) {
      for (const PlainAtom& atom : atoms_in_tables(*gold[i], {&name, 1})) tags.add(atom);
    }
    return tags.marks_spans();
  });
}

NamedValues scoring_only(const std::vector<std::string>& predicates,
                         const std::vector<std::string>& by_span) {
  return {{kHidden, join_names(predicates)},
          {kSpans, by_span.empty() ? kNoSpans : join_names(by_span)}};
}

std::vector<std::string> scored_predicates(const ScoreSheet& scores) {
  std::vector<std::string> names;
  names.reserve(scores.headline);
  for (std::size_t i = 0; i < scores.headline; ++i) names.push_back(scores.measures[i].label);
  return names;
}

std::vector<std::string> differing_predicates(const DataFormat& format,
                                              std::span<const std::vector<EntryPair>> outputs) {
  std::set<std::string> names;
  ScoreSheet scores;
  for (const std::vector<EntryPair>& pairs : outputs) {
    if (pairs.empty()) continue;
    scores = format.compare(pairs, {});
    if (scores.f() == 1) continue;
    for (std::string& name : scored_predicates(scores)) names.insert(std::move(name));
  }
  return names.empty() ? scored_predicates(scores) : std::vector(names.begin(), names.end());
}

Judge judge_atoms(const LoadedModel& model, const NamedValues& options) {
  std::vector<std::string> names = chosen_predicates(options);
  const Program& program = model.program();
  if (names.empty()) names = predicates_to_find(program, model.settings.given);
  const std::vector<PredicateId> ids = hidden_predicates(program, names, option(kHidden));
  const auto by_span = choose_spans(options, names, [&](const std::string& name) {
    const std::vector<TypeId>& types = program.predicates[*program.find_predicate(name)].types;
    if (types.size() != 2 || types[0] != kIntType || !is_symbolic(types[1])) return false;
    TagSurvey tags;
    const Symbols& known = model.model->vocabulary[types[1]];
    for (std::size_t i = 0; i < known.size() && !tags.is_ruled_out(); ++i) tags.add(known[i]);
    return tags.marks_spans();
  });
  return {blank_with_spans(names, by_span), [&program, ids, by_span](const Record& record) {
            const World& world = record.worlds()[0];
            const Answer& answer = record.answers()[0];
            return with_total(ids, [&](PredicateId id) {
              const Table none;
              const Table& found = has_answer(answer.status) ? answer.atoms[id] : none;
              const Predicate& predicate = program.predicates[id];
              const PartialLabels* nodes = world.find_partial_labels(id);
              if (nodes != nullptr || std::ranges::count(by_span, predicate.name) == 0) {
                return tally_of(world[id].atoms, found, nodes);
              }
              return tally_spans(plain_atoms(predicate, world, world[id].atoms),
                                 plain_atoms(predicate, world, found), predicate.name);
            });
          }};
}

ScoreSheet compare_atoms(std::span<const EntryPair> pairs, const NamedValues& options,
                         bool only_answers) {
  std::vector<std::string> scored = chosen_predicates(options);
  std::vector<std::vector<std::pair<std::string_view, Tally>>> worlds(pairs.size());
  std::vector<std::vector<std::string_view>> by_system(pairs.size());
  for_each_index(pairs.size(),
                 [&](std::size_t i) { worlds[i] = UntypedWorlds(pairs[i]).tallies(by_system[i]); });
  Symbols answered;
  for (const auto& own : by_system) {
    for (const std::string_view name : own) answered.intern(name);
  }

  Symbols names;
  std::vector<Tally> totals;
  for (const auto& world : worlds) {
    for (const auto& [name, tally] : world) {
      const std::uint32_t id = names.intern(name);
      totals.resize(names.size());
      totals[id] += tally;
    }
  }
  for (const std::string& name : scored) {
    if (names.find(name) == kNoId) throw UsageError(fmt::format("no world has a table '{}'", name));
  }
  std::vector<std::string> identical;
  if (scored.empty()) {
    for (std::size_t id = 0; id < names.size(); ++id) {
      if (only_answers && answered.find(names[id]) == kNoId) continue;
      const bool same = 2 * totals[id].correct == totals[id].gold + totals[id].system;
      (same ? identical : scored).emplace_back(names[id]);
    }
    // Tables that a system gives in place of all others are its answers, however right they are.
    const bool are_all_answers = only_answers && scored.size() + identical.size() < names.size();
    if (scored.empty() || are_all_answers) {
      std::ranges::move(std::exchange(identical, {}), std::back_inserter(scored));
    }
  }

  std::vector<const DocumentPiece*> gold;
  gold.reserve(pairs.size());
  for (const EntryPair& pair : pairs) gold.push_back(&pair.gold.piece);
  const std::vector<std::string> by_span = span_predicates(options, scored, gold);
  ScoreSheet scores = blank_with_spans(scored, by_span);
  if (!identical.empty())
    scores.settings["identical, so scored only with --hidden"] = join_names(identical);
  for (const auto& world : worlds) {
    const EntryPair& pair = pairs[&world - worlds.data()];
    scores.add(with_total(scored, [&](const std::string& name) {
      if (std::ranges::count(by_span, name) > 0) {
        return tally_spans(atoms_in_tables(pair.gold.piece, {&name, 1}),
                           atoms_in_tables(pair.system.piece, {&name, 1}), name);
      }
      const auto found =
          std::ranges::find(world, name, [](const auto& item) { return item.first; });
      return found == world.end() ? Tally{} : found->second;
    }));
  }
  return scores;
}

}  // namespace kumiko
