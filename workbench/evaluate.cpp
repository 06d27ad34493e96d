#include "workbench/evaluate.h"

#include <fmt/core.h>

#include <map>

#include "engine/learn/parallel.h"
#include "models/japanese/parsing/layer_scores.h"
#include "models/japanese/parsing/spans.h"
#include "models/japanese/task.h"
#include "runtime/data/pipeline.h"
#include "runtime/formats/registry.h"

namespace kumiko {
namespace {

Position position_of(const Entry& entry) { return {entry.piece.file, entry.piece.first_line}; }

std::map<std::string, Entry*> by_id(std::vector<Entry>& entries) {
  std::map<std::string, Entry*> found;
  for (Entry& entry : entries) {
    const auto [first, fresh] = found.emplace(entry.piece.id, &entry);
    if (fresh) continue;
    throw InputError(position_of(entry),
                     fmt::format("'{}' is already at {}, and scoring needs each id once",
                                 entry.piece.id, to_string(position_of(*first->second))));
  }
  return found;
}

// Documents that a file does not name are called after the file. So two files go by order if they
// are equally long, some of their ids differ, and those that they share stand in the same places.
bool pair_by_order(const std::vector<Entry>& truths, const std::vector<Entry>& answers,
                   const std::map<std::string, Entry*>& answer_of) {
  if (truths.size() != answers.size()) return false;
  bool differ = false;
  for (std::size_t i = 0; i < truths.size(); ++i) {
    if (truths[i].piece.id == answers[i].piece.id) continue;
    if (answer_of.contains(truths[i].piece.id)) return false;
    differ = true;
  }
  return differ;
}

void refuse_answers_without_gold(const std::map<std::string, Entry*>& unmatched) {
  if (unmatched.empty()) return;
  const auto& [id, entry] = *unmatched.begin();
  throw InputError(position_of(*entry), fmt::format("the gold data has no '{}'", id));
}

// A world that such output lacks is one for which the system found no true atom.
std::vector<EntryPair> pair_with_sparse_output(const Data& gold, const Data& system,
                                               const DataFormat& format, const Listener& listener) {
  Source system_source(system, format);
  std::vector<Entry> answers = load_entries(system_source, listener);
  std::map<std::string, Entry*> unmatched = by_id(answers);
  Source gold_source(gold, format);
  gold_source.on_skipped = [&](const std::string& id) { unmatched.erase(id); };
  std::vector<EntryPair> pairs;
  std::size_t lacking = 0;
  for (Entry& truth : load_entries(gold_source, listener)) {
    const auto answer = unmatched.extract(truth.piece.id);
    if (!answer) ++lacking;
    pairs.push_back({std::move(truth), answer ? std::move(*answer.mapped()) : Entry()});
  }
  refuse_answers_without_gold(unmatched);
  if (lacking == pairs.size()) {
    throw InputError(Code::no_data, "the system's output holds nothing to score");
  }
  if (lacking > 0) {
    listener.note(Code::remark,
                  fmt::format("the system's output has no row for {} of the {} worlds, so it is "
                              "taken to find nothing there",
                              lacking, pairs.size()));
  }
  return pairs;
}

// Nothing if the system has kept the gold parses.
std::optional<ScoreSheet> score_own_parses(std::span<const EntryPair> pairs,
                                           const NamedValues& scorer_options) {
  const std::unique_ptr<Scorer> of_layers = parsing::make_layer_scorer();
  std::vector<std::vector<Tally>> layers(pairs.size());
  for_each_index(pairs.size(), [&](std::size_t i) {
    layers[i] = of_layers->score(pairs[i].gold.document(), pairs[i].system.document());
  });
  const auto is_perfect = [](const std::vector<Tally>& tallies) {
    return std::ranges::all_of(tallies, [](const Tally& tally) {
      return tally.correct == tally.gold && tally.correct == tally.system;
    });
  };
  if (std::ranges::all_of(layers, is_perfect)) return std::nullopt;
  const std::unique_ptr<Scorer> scorer = japanese::task().scorer(scorer_options);
  ScoreSheet scores{scorer->settings(), scorer->measures(), scorer->headline()};
  std::ranges::copy(of_layers->measures(), std::back_inserter(scores.measures));
  std::vector<std::vector<Tally>> tallies(pairs.size());
  for_each_index(pairs.size(), [&](std::size_t i) {
    tallies[i] =
        parsing::score_by_offsets(*scorer, pairs[i].gold.document(), pairs[i].system.document());
    std::ranges::copy(layers[i], std::back_inserter(tallies[i]));
  });
  for (std::vector<Tally>& document : tallies) scores.add(std::move(document));
  return scores;
}

// `analyse` numbers its documents, as plain text has no ids. So each is given the id of the gold
// one that has the same text. Nothing unless the system's output is of that kind.
std::optional<std::vector<EntryPair>> pair_by_text(const Data& gold, const Data& system,
                                                   const DataFormat& format,
                                                   const Listener& listener) {
  if (format.task() != &japanese::task() || has_pipe(gold) || has_pipe(system)) return std::nullopt;
  const auto first_id = [&](const Data& data) {
    Entry first;
    return Source(data, format).next(first) ? first.piece.id : "";
  };
  Data all_of_system = system;
  all_of_system.ids.reset();
  if (first_id(all_of_system) != "1" || first_id(gold) == "1") return std::nullopt;
  Source gold_source(gold, format);
  std::multimap<std::string, Entry> truths;
  for (Entry& truth : load_entries(gold_source, listener)) {
    std::string text = parsing::Spans(truth.document()).text();
    truths.emplace(std::move(text), std::move(truth));
  }
  const std::size_t all_truths = truths.size();
  Source system_source(all_of_system, format);
  std::vector<EntryPair> pairs;
  for (Entry& answer : load_entries(system_source, listener)) {
    const std::string text = parsing::Spans(answer.document()).text();
    const auto truth = truths.lower_bound(text);
    if (truth == truths.end() || truth->first != text) {
      throw InputError(position_of(answer),
                       "the gold data has no document with the text of this one; in the text that "
                       "is analysed, a blank line must end each document");
    }
    pairs.push_back({std::move(truths.extract(truth).mapped()), std::move(answer)});
  }
  if (!truths.empty()) {
    listener.note(
        Code::remark,
        fmt::format("the system's output has only {} of the {} documents in the gold data",
                    pairs.size(), all_truths));
  }
  return pairs;
}

}  // namespace

const DataFormat& shared_format(const Data& gold, const Data& system) {
  if (gold.format != nullptr && system.format != nullptr && gold.format != system.format) {
    throw UsageError(fmt::format("the gold data is {} and the system's is {}; they must be alike",
                                 gold.format->name(), system.format->name()));
  }
  if (gold.format != nullptr) return *gold.format;
  return system.format != nullptr ? *system.format : atoms_format();
}

std::vector<EntryPair> pair_entries(const Data& gold, const Data& system,
                                    const Listener& listener) {
  const DataFormat& format = shared_format(gold, system);
  if (format.writes_only_answers()) return pair_with_sparse_output(gold, system, format, listener);
  if (auto pairs = pair_by_text(gold, system, format, listener)) return std::move(*pairs);
  Data picked_system = system;
  if (gold.ids) picked_system.ids = gold.ids;
  Source system_source(picked_system, format);
  std::vector<Entry> answers = load_entries(system_source, listener);
  if (answers.empty())
    throw InputError(Code::no_data, "the system's output holds nothing to score");
  std::map<std::string, Entry*> unmatched = by_id(answers);

  Source gold_source(gold, format);
  const bool two_files = gold.files.size() == 1 && system.files.size() == 1 && !gold.ids;
  if (!two_files) gold_source.wants = [&](const std::string& id) { return unmatched.contains(id); };
  std::vector<Entry> truths = load_entries(gold_source, listener);
  const auto is_answered = [&](const Entry& truth) { return unmatched.contains(truth.piece.id); };
  if (two_files && pair_by_order(truths, answers, unmatched)) {
    listener.note(Code::remark, "the two files differ in their ids, so they are matched by order");
    unmatched.clear();
    for (std::size_t i = 0; i < truths.size(); ++i) unmatched[truths[i].piece.id] = &answers[i];
  } else if (two_files && std::ranges::none_of(truths, is_answered)) {
    throw InputError({system.files[0].path},
                     fmt::format("this file shares no id with the gold data, and matching by order "
                                 "needs as many entries: it has {}, and the gold data {}",
                                 answers.size(), truths.size()));
  }
  std::erase_if(truths, std::not_fn(is_answered));
  const std::size_t matched = by_id(truths).size();
  if (!gold.ids && gold_source.entries_seen() > matched) {
    listener.note(Code::remark,
                  fmt::format("the system's output has only {} of the {} ids in the gold data",
                              matched, gold_source.entries_seen()));
  }

  std::vector<EntryPair> pairs;
  pairs.reserve(matched);
  for (Entry& truth : truths) {
    Entry* answer = unmatched.extract(truth.piece.id).mapped();
    pairs.push_back({std::move(truth), std::move(*answer)});
  }
  refuse_answers_without_gold(unmatched);
  return pairs;
}

ScoreSheet evaluate(const Data& gold, const Data& system, const NamedValues& scorer_options,
                    const Listener& listener) {
  const DataFormat& format = shared_format(gold, system);
  return score_pairs(format, pair_entries(gold, system, listener), scorer_options);
}

ScoreSheet score_pairs(const DataFormat& format, std::span<const EntryPair> pairs,
                       const NamedValues& scorer_options) {
  std::optional<ScoreSheet> scores;
  if (format.task() == &japanese::task()) scores = score_own_parses(pairs, scorer_options);
  return scores ? std::move(*scores) : format.compare(pairs, scorer_options);
}

}  // namespace kumiko
