#include "runtime/formats/plain_format.h"

#include "corpus_io/atoms/memory_world.h"
#include "corpus_io/atoms/world_fingerprint.h"
#include "runtime/data/extra_tables.h"
#include "runtime/formats/answers.h"
#include "runtime/formats/atoms_scorer.h"
#include "runtime/formats/registry.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

// A world that came as tables is spelt out into `buffer`.
atoms::Text text_of_world(const Entry& entry, std::string& buffer) {
  if (entry.tables == nullptr) return atoms::text_of(entry.piece);
  buffer = entry.tables->as_text();
  return {buffer, entry.piece.file};
}

// A task's own labels reach plain atoms as ordinary tables, so only hidden predicates count.
std::vector<PredicateId> given_predicates(const LoadedModel& model) {
  std::vector<std::string> names = model.settings.given;
  std::erase_if(names, [&](const std::string& name) {
    const std::optional<PredicateId> id = model.program().find_predicate(name);
    return model.task != nullptr && !(id && model.program().predicates[*id].is_unknown());
  });
  return hidden_predicates(model.program(), names, option("given"));
}

class AtomsFormat : public PlainFormat {
 public:
  [[nodiscard]] std::string_view name() const override { return "atoms"; }
  [[nodiscard]] std::vector<std::string_view> extensions() const override { return {".atoms"}; }

  [[nodiscard]] Splitter split(InputFile& file) const override {
    return [worlds = atoms::WorldSplitter(file)](Entry& entry) mutable {
      return worlds.next(entry.piece);
    };
  }
};

}  // namespace

PlainCodec::PlainCodec(const LoadedModel& model)
    : model_(model),
      given_(given_predicates(model)),
      without_gold_(model.program(), false, given_),
      with_gold_(model.program(), true, given_) {}

void PlainCodec::fill(Record& record, LabelUse labels, const Vocabulary& vocabulary,
                      Findings& findings) const {
  record.resize(1, program(), vocabulary);
  World& world = record.worlds()[0];
  world.clear();
  world.name = record.piece.id;
  world.position.file = record.piece.file;
  world.position.line = record.piece.first_line;
  read_plain_world(record, labels == LabelUse::inference ? without_gold_ : with_gold_, world,
                   findings.messages);
  world.finish();
}

void PlainCodec::write(const Record& record, Rendering rendering, std::string& out) const {
  const World& world = record.worlds()[0];
  const Answer& answer = record.answers()[0];
  if (rendering == Rendering::jsonl) return append_jsonl(program(), world, answer, out);
  if (rendering == Rendering::text) return append_text(program(), world, answer, out);
  write_own(record, out);
}

void PlainCodec::write_own(const Record& record, std::string& out) const {
  const World& world = record.worlds()[0];
  atoms::start_world(record.anonymous ? std::string_view() : world.name, out);
  std::string spelt;
  without_gold_.copy_observed(text_of_world(record, spelt), out);
  without_gold_.write_answer(world, record.answers()[0], out);
}

Judge PlainCodec::judge(const NamedValues& scorer_options) const {
  return judge_atoms(model_, scorer_options);
}

Fingerprint PlainFormat::fingerprint(const Entry& entry) const {
  std::string spelt;
  return atoms::fingerprint_of(text_of_world(entry, spelt));
}

std::vector<PlainAtom> PlainFormat::true_atoms(const DocumentPiece& world,
                                               std::span<const std::string> predicates) const {
  return atoms_in_tables(world, predicates);
}

std::unique_ptr<Codec> PlainFormat::fit(const LoadedModel& model) const {
  return std::make_unique<PlainCodec>(model);
}

ScoreSheet PlainFormat::compare(std::span<const EntryPair> pairs,
                                const NamedValues& scorer_options) const {
  return compare_atoms(pairs, scorer_options, writes_only_answers());
}

const DataFormat& atoms_format() {
  static const AtomsFormat format;
  return format;
}

}  // namespace kumiko
