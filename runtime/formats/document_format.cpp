// Annotated text, such as KNP files: each entry is a document, and a task makes its worlds.

#include "runtime/formats/document_format.h"

#include "corpus_io/whole_knp.h"
#include "engine/learn/parallel.h"
#include "models/label_format.h"
#include "models/world_text.h"
#include "runtime/data/data_format.h"
#include "runtime/formats/answers.h"
#include "runtime/formats/registry.h"

namespace kumiko {
namespace {

ScoreSheet blank_sheet_of(const Scorer& scorer) {
  return {.settings = scorer.settings(),
          .measures = scorer.measures(),
          .headline = scorer.headline(),
          .total = std::vector<Tally>(scorer.measures().size())};
}

// An atom about the text around a passage is for the neighbouring passage to decide.
void keep_own_atoms(const Program& program, const Passage& text, Answer& answer) {
  if (text.own.size() == text.whole.size()) return;
  for (PredicateId id = 0; id < answer.atoms.size(); ++id) {
    const Table& atoms = answer.atoms[id];
    if (atoms.empty() || atoms.arity() == 0 || program.predicates[id].types[0] != kIntType)
      continue;
    Table own(atoms.arity());
    std::vector<double> own_margins;
    for (std::size_t row = 0; row < atoms.size(); ++row) {
      const Value phrase = atoms[row][0];
      const bool is_around = phrase >= 0 && phrase < text.whole.size() &&
                             !text.own.contains(text.whole.begin + static_cast<int>(phrase));
      if (is_around) continue;
      own.add(atoms[row]);
      if (!answer.margins.empty()) own_margins.push_back(answer.margins[id][row]);
    }
    if (!answer.margins.empty()) answer.margins[id] = std::move(own_margins);
    answer.atoms[id] = std::move(own);
  }
}

std::unique_ptr<Mapping> map_task(const Task& task, const LoadedModel& model) {
  // The first release recorded a model's format only in its history.
  const auto trained_on = model.history.find("format");
  if (trained_on == model.history.end() ||
      std::ranges::count(model.sections, kLabelFormatSection, &TaskSection::name) > 0) {
    return task.map(*model.model, model.sections, model.settings);
  }
  std::vector<TaskSection> sections = model.sections;
  add_label_format(trained_on->second, sections);
  return task.map(*model.model, sections, model.settings);
}

class DocumentCodec : public Codec {
 public:
  DocumentCodec(const DocumentFormat& format, const Task& task, const LoadedModel& model)
      : format_(format), task_(task), program_(model.program()), mapping_(map_task(task, model)) {}

  void fill(Record& record, LabelUse labels, const Vocabulary& vocabulary,
            Findings& findings) const override {
    record.resize(mapping_->world_count(record.document()), program_, vocabulary);
    const Purpose purpose = labels == LabelUse::training ? Purpose::training : Purpose::inference;
    for (const auto& [label, count] : mapping_->fill(record.document(), purpose, record.worlds())) {
      findings.dropped[label] += count;
    }
  }

  void conclude(Record& record) const override {
    for (std::size_t i = 0; i < record.answers().size(); ++i) {
      keep_own_atoms(program_, text_of_world(program_.world_unit, record.document(), i),
                     record.answers()[i]);
    }
    record.analysis = mapping_->analyse(record.document(), record.worlds(), record.answers());
  }

  void write(const Record& record, Rendering rendering, std::string& out) const override {
    if (record.analysis.parse) return write_parse(record, rendering, out);
    if (rendering == Rendering::jsonl) {
      return append_jsonl(program_, record, out);
    }
    if (rendering == Rendering::own_format) {
      return write_document(format_, record.document(), record.analysis, out);
    }
    append_text(record.document(), record.analysis, out);
    for (std::size_t i = 0; i < record.worlds().size(); ++i) {
      if (!has_extras(record.answers()[i])) continue;
      append_text(program_, record.worlds()[i], record.answers()[i], out);
      out += '\n';
    }
  }

  [[nodiscard]] Judge judge(const NamedValues& scorer_options) const override {
    const std::shared_ptr<const Scorer> scorer = task_.scorer(scorer_options);
    return {blank_sheet_of(*scorer), [scorer](const Record& record) {
              return scorer->score(record.document(), record.analysis);
            }};
  }

 private:
  void write_parse(const Record& record, Rendering rendering, std::string& out) const {
    const Document& parse = *record.analysis.parse;
    if (rendering == Rendering::own_format) {
      return write_whole_knp(parse, parse.relations, 0, out);
    }
    for (std::size_t i = 0; i < record.worlds().size(); ++i) {
      if (rendering == Rendering::jsonl) {
        append_jsonl(program_, record.worlds()[i], record.answers()[i], out);
      } else {
        append_text(program_, record.worlds()[i], record.answers()[i], out);
      }
    }
  }

  const DocumentFormat& format_;
  const Task& task_;
  const Program& program_;
  std::unique_ptr<Mapping> mapping_;
};

class Documents : public DataFormat {
 public:
  explicit Documents(const DocumentFormat& format)
      : format_(format), task_(*task_for_format(format.name)) {}

  [[nodiscard]] std::string_view name() const override { return format_.name; }
  [[nodiscard]] std::vector<std::string_view> extensions() const override {
    return format_.extensions;
  }
  [[nodiscard]] const Task* task() const override { return &task_; }

  [[nodiscard]] Splitter split(InputFile& file) const override {
    return [documents = DocumentSplitter(format_, file)](Entry& entry) mutable {
      std::optional<DocumentPiece> next = documents.next();
      if (next) entry.piece = std::move(*next);
      return next.has_value();
    };
  }

  void parse(Entry& entry, Messages& messages) const override {
    if (entry.in_memory != nullptr) return;
    entry.parsed = parse_document(format_, std::move(entry.piece));
    entry.piece = {entry.parsed.id, entry.parsed.file, entry.parsed.first_line};
    messages.add_warnings(entry.parsed.warnings);
  }

  [[nodiscard]] Fingerprint fingerprint(const Entry& entry) const override {
    return fingerprint_of(entry.document());
  }

  [[nodiscard]] std::unique_ptr<Codec> fit(const LoadedModel& model) const override {
    return std::make_unique<DocumentCodec>(format_, *task_for(model), model);
  }

  [[nodiscard]] ScoreSheet compare(std::span<const EntryPair> pairs,
                                   const NamedValues& scorer_options) const override {
    return score_documents(*task_.scorer(scorer_options), pairs);
  }

 private:
  const DocumentFormat& format_;
  const Task& task_;
};

}  // namespace

ScoreSheet score_documents(const Scorer& scorer, std::span<const EntryPair> pairs) {
  std::vector<std::vector<Tally>> tallies(pairs.size());
  for_each_index(pairs.size(), [&](std::size_t i) {
    tallies[i] = scorer.score(pairs[i].gold.document(), pairs[i].system.document());
  });
  ScoreSheet scores = blank_sheet_of(scorer);
  for (std::vector<Tally>& document : tallies) scores.add(std::move(document));
  return scores;
}

std::unique_ptr<DataFormat> make_document_format(const DocumentFormat& format) {
  return std::make_unique<Documents>(format);
}

}  // namespace kumiko
