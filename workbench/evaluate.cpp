#include "workbench/evaluate.h"

#include <fmt/core.h>

#include <map>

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
  return shared_format(gold, system).compare(pair_entries(gold, system, listener), scorer_options);
}

}  // namespace kumiko
