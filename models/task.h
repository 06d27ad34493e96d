#pragma once

// A task stands between documents and worlds. It gives the formulas their facts, brings gold labels
// in, turns answers into layers of the document, and scores them. Everything here may be used from
// many threads at once.

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus_io/fingerprint.h"
#include "corpus_io/formats.h"
#include "engine/world/answer.h"
#include "engine/world/model.h"
#include "formulas/compile.h"
#include "models/scorer.h"

namespace kumiko {

// Something that a task has read or counted, as a trained model stores it.
struct TaskSection {
  std::string name;
  std::uint32_t version = 0;
  std::string bytes;

  bool operator==(const TaskSection&) const = default;
};

// A setting that belongs to one task. The command line offers it as `--NAME VALUE`.
struct TaskOption {
  std::string name;
  std::string description;
};

struct TaskSettings {
  // Labels that the model may read: those the task offers, or hidden predicates, which are then
  // fixed. A trained model records them.
  std::vector<std::string> given;
  NamedValues options;  // Keys are among Task::options().
};

enum class Purpose : std::uint8_t {
  // No label is read but the given ones.
  inference,
  // Adds gold atoms and label predicates, and hides the counts that the document had a part in.
  training,
};

// How many gold labels were left out because a closed type lacks them, by label.
using DroppedLabels = std::map<std::string, std::size_t>;

// A task fitted to one model, which must outlive it. A document makes one world, or one for each
// sentence.
class Mapping {
 public:
  virtual ~Mapping() = default;

  [[nodiscard]] virtual std::size_t world_count(const Document& document) const = 0;

  // Clears, names, fills and finishes world_count() worlds of the program. Only predicates that are
  // `used` get atoms. Throws InputError for a document that lacks what the facts are made from.
  virtual DroppedLabels fill(const Document& document, Purpose purpose,
                             std::span<World> worlds) const = 0;

  // The layers that the answers add to the document, for write_document() and Scorer::score(). A
  // world without an answer adds nothing. The result holds views into the worlds.
  [[nodiscard]] virtual Analysis analyse(const Document& document, std::span<const World> worlds,
                                         std::span<const Answer> answers) const = 0;
};

class Task {
 public:
  virtual ~Task() = default;

  [[nodiscard]] virtual std::string_view name() const = 0;
  // By the name that `--format` takes.
  [[nodiscard]] virtual bool reads(std::string_view format) const;
  // For CompileOptions::supplied.
  [[nodiscard]] virtual std::vector<SuppliedPredicate> supplied() const = 0;
  // For CompileOptions::read_by_task.
  [[nodiscard]] virtual std::vector<std::string> definitions_read() const { return {}; }
  // What prepare() and map() take, such as the path of a word list.
  [[nodiscard]] virtual std::vector<TaskOption> options() const = 0;
  // What scorer() takes.
  [[nodiscard]] virtual std::vector<TaskOption> scorer_options() const = 0;

  // Reads and counts whatever the program's facts need and `kept`, a trained model's sections, does
  // not hold. The result is the same for any order of the documents, of which there may be none.
  // Throws InputError and UsageError.
  [[nodiscard]] virtual std::vector<TaskSection> prepare(const Model& model,
                                                         std::span<const Document> training,
                                                         std::vector<TaskSection> kept,
                                                         const TaskSettings& settings) const = 0;

  // `sections` come from prepare() or from a trained model, and are copied. A missing one is read
  // now if it needs no training data. Throws UsageError for an unknown given label, and InputError
  // for a damaged, newer or missing section or a predicate whose types are not the task's.
  [[nodiscard]] virtual std::unique_ptr<Mapping> map(const Model& model,
                                                     std::span<const TaskSection> sections,
                                                     const TaskSettings& settings) const = 0;

  // The documents whose labels have come into the sections from elsewhere than the training data.
  [[nodiscard]] virtual std::vector<Fingerprint> labelled_documents(
      std::span<const TaskSection> /*sections*/) const {
    return {};
  }

  // Throws UsageError.
  [[nodiscard]] virtual std::unique_ptr<Scorer> scorer(const NamedValues& options = {}) const = 0;
};

// The tasks that a format implies. Formulas have to name any other.
[[nodiscard]] std::span<const Task* const> all_tasks();
[[nodiscard]] std::vector<std::string_view> names_of_tasks();

// By Task::name(), which a trained model records. Null if there is none.
[[nodiscard]] const Task* find_task(std::string_view name);

// By the name that `--format` takes, such as "knp". Null for a format that no task serves.
[[nodiscard]] const Task* task_for_format(std::string_view format);

}  // namespace kumiko
