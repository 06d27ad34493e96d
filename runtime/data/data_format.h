#pragma once

// Commands see data only through these interfaces, so they work alike on plain atoms and on
// documents with a task. A new kind of data implements them and joins data_formats().

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus_io/fingerprint.h"
#include "runtime/data/messages.h"
#include "runtime/data/plain_atoms.h"
#include "runtime/data/record.h"
#include "runtime/model/loaded_model.h"
#include "runtime/scoring/scores.h"

namespace kumiko {

// What reading met besides atoms.
struct Findings {
  Messages messages;
  DroppedLabels dropped;
};

// Scores solved records that were read for scoring. Threads may share it.
struct Judge {
  ScoreSheet blank;  // The settings and measures, with no document yet.
  std::function<std::vector<Tally>(const Record&)> score;
};

enum class Rendering : std::uint8_t { own_format, jsonl, text };

// A format fitted to a model, which must outlive it. Threads may share it.
class Codec {
 public:
  virtual ~Codec() = default;

  // Makes the finished worlds of a parsed record.
  virtual void fill(Record& record, LabelUse labels, const Vocabulary& vocabulary,
                    Findings& findings) const = 0;
  // Called when the record's answers are there.
  virtual void conclude(Record& /*record*/) const {}
  // Of a concluded record with one world, if users are to see less than the whole answer.
  [[nodiscard]] virtual std::optional<Answer> shown_answer(const Record& /*record*/) const {
    return std::nullopt;
  }
  // Appends a concluded record, with its answers in place of its own labels.
  virtual void write(const Record& record, Rendering rendering, std::string& out) const = 0;
  [[nodiscard]] virtual Judge judge(const NamedValues& scorer_options) const = 0;
};

// Gives an entry the next piece, or false at the end. An empty id is replaced by the entry's
// number.
using Splitter = std::function<bool(Entry&)>;

// The same document or world in two files, both parsed.
struct EntryPair {
  Entry gold;
  Entry system;
};

class DataFormat {
 public:
  virtual ~DataFormat() = default;

  [[nodiscard]] virtual std::string_view name() const = 0;
  // With the dot. The first is the usual one.
  [[nodiscard]] virtual std::vector<std::string_view> extensions() const = 0;
  // Null for plain atoms.
  [[nodiscard]] virtual const Task* task() const { return nullptr; }
  // The model's own task, if that reads this format too.
  [[nodiscard]] const Task* task_for(const LoadedModel& model) const {
    return model.task != nullptr && model.task->reads(name()) ? model.task : task();
  }

  // What messages call an entry.
  [[nodiscard]] std::string_view noun() const { return task() != nullptr ? "document" : "world"; }

  // Whether its own files have a place for the probabilities of plain atoms.
  [[nodiscard]] virtual bool holds_marginals() const { return false; }
  // Then a system's output lacks the tables of facts, and the worlds that have no true atom.
  [[nodiscard]] virtual bool writes_only_answers() const { return false; }

  // A format has one of these two: the second if an entry may span several files. They run on one
  // thread, so they should do little.
  [[nodiscard]] virtual Splitter split(InputFile& /*file*/) const { return nullptr; }
  [[nodiscard]] virtual Splitter split_together(const Data& /*data*/) const { return nullptr; }
  // Whatever reading can be done without a model.
  virtual void parse(Entry& /*entry*/, Messages& /*messages*/) const {}
  // Of a parsed entry.
  [[nodiscard]] virtual Fingerprint fingerprint(const Entry& entry) const = 0;
  // Of each file's share in a world that spans several. Otherwise none.
  [[nodiscard]] virtual std::vector<Fingerprint> fingerprints_of_parts(
      const DocumentPiece& /*world*/) const {
    return {};
  }
  // Of the named predicates in a plain world, sorted and without repeats. A document has none.
  [[nodiscard]] virtual std::vector<PlainAtom> true_atoms(
      const DocumentPiece& /*world*/, std::span<const std::string> /*predicates*/) const {
    return {};
  }
  [[nodiscard]] virtual std::unique_ptr<Codec> fit(const LoadedModel& model) const = 0;
  [[nodiscard]] virtual ScoreSheet compare(std::span<const EntryPair> pairs,
                                           const NamedValues& scorer_options) const = 0;
};

}  // namespace kumiko
