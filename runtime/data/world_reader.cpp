#include "runtime/data/world_reader.h"

#include <fmt/core.h>

#include <utility>

#include "runtime/data/graph_part.h"

namespace kumiko {
namespace {

std::string describe_dropped(const DroppedLabels& dropped) {
  constexpr std::size_t kMostShown = 6;
  std::vector<std::pair<std::string, std::size_t>> labels(dropped.begin(), dropped.end());
  std::ranges::stable_sort(labels, std::greater(), [](const auto& label) { return label.second; });
  std::string note = "gold labels left out, as the model's types lack them:";
  std::size_t others = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (i < kMostShown) {
      note += fmt::format("{} {} {}", i == 0 ? "" : ",", labels[i].first, labels[i].second);
    } else {
      others += labels[i].second;
    }
  }
  return others == 0 ? note : fmt::format("{}, others {}", note, others);
}

}  // namespace

WorldReader::WorldReader(const LoadedModel& model, const Data& data, const ExtraTables& with,
                         const Listener& listener, const FindCodec& find_codec)
    : model_(model),
      format_(data.format != nullptr ? *data.format : *model.format),
      with_(with),
      listener_(listener),
      with_tables_(model.program(), false),
      text_words_(*model.model),
      speaker_(listener) {
  if (model.front_end && !with.empty()) {
    throw UsageError(option("with") + " does not apply to a .mln model");
  }
  const std::vector<Predicate>& predicates = model.program().predicates;
  for (PredicateId id = 0; id < predicates.size(); ++id) {
    const bool from_task = predicates[id].supplied && format_.task() != nullptr;
    listed_.push_back(from_task || model.model->globals[id].listed ? 1 : 0);
  }
  check_tables(PredicateKind::global);
  if (tables_are_known()) check_tables(PredicateKind::observed);
  if (!find_codec) own_codec_ = format_.fit(model);
  codec_ = find_codec ? &find_codec(format_) : own_codec_.get();
}

Source WorldReader::open(const Data& data) const {
  refuse_other_format(data, format_);
  Source source(data, format_);
  if (!with_.empty()) source.on_skipped = [this](const std::string& id) { with_.excuse(id); };
  return source;
}

void WorldReader::fill(Entry& entry, LabelUse labels, const Vocabulary& vocabulary,
                       const GraphPart* part, Progress& batch) const {
  Record& record = batch.record;
  std::swap<Entry>(record, entry);
  format_.parse(record, batch.findings.messages);
  codec_->fill(record, labels, vocabulary, batch.findings);
  batch.listed.resize(listed_.size());
  for (World& world : record.worlds()) {
    if (!with_.empty()) with_.add_to(world, with_tables_, batch.findings.messages);
    if (!model_.front_end && format_.task() == nullptr) text_words_.add_to(world);
    if (part != nullptr) part->apply(model_.program(), world);
    for (PredicateId id = 0; id < batch.listed.size(); ++id) {
      if (world[id].listed) batch.listed[id] = 1;
    }
  }
  batch.worlds += record.worlds().size();
}

void WorldReader::absorb(Progress& batch) {
  speaker_.say(batch.findings.messages);
  for (PredicateId id = 0; id < batch.listed.size(); ++id) listed_[id] |= batch.listed[id];
  for (const auto& [label, count] : batch.findings.dropped) dropped_[label] += count;
  batch.findings.dropped.clear();
  worlds_read_ += std::exchange(batch.worlds, 0);
}

void WorldReader::check_fit() {
  speaker_.finish();
  with_.refuse_unmatched();
  if (worlds_read_ > 0 && !tables_are_known()) check_tables(PredicateKind::observed);
  if (!dropped_.empty()) listener_.note(Code::gold_out_of_reach, describe_dropped(dropped_));
}

void WorldReader::check_tables(PredicateKind kind) const {
  const Program& program = model_.program();
  const std::string lack = kind == PredicateKind::global
                               ? "no file of " + option("global") + " has a table for it"
                               : "the data has no table for it";
  std::vector<const Predicate*> undeclared;
  for (PredicateId id = 0; id < listed_.size(); ++id) {
    const Predicate& predicate = program.predicates[id];
    if (predicate.kind != kind || !predicate.used || listed_[id] != 0) continue;
    if (predicate.declared) {
      listener_.message(Diagnostic::warning(
          Code::missing_table, fmt::format("'{}' is always false: {}", predicate.name, lack),
          program.sources.position(predicate.location)));
    } else {
      undeclared.push_back(&predicate);
    }
  }
  diagnose_unsupplied(program, undeclared, lack).throw_if_any();
}

void WorldReader::solve(const Inference& inference, Record& record) const {
  for (std::size_t i = 0; i < record.worlds().size(); ++i) {
    inference.solve(record.worlds()[i], record.answers()[i]);
  }
  codec_->conclude(record);
}

pml::Diagnostics diagnose_unsupplied(const Program& program,
                                     const std::vector<const Predicate*>& predicates,
                                     std::string_view lack) {
  pml::Diagnostics found(program.sources);
  const auto names = pml::names_of(program.predicates);
  for (const Predicate* predicate : predicates) {
    found.add(predicate->location, Code::missing_table, "'{}' is not declared, and {}{}",
              predicate->name, lack, found.suggest(predicate->name, names));
  }
  return found;
}

}  // namespace kumiko
