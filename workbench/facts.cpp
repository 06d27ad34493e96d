#include "workbench/facts.h"

#include <algorithm>
#include <iterator>
#include <optional>

#include "runtime/data/preparation.h"
#include "runtime/data/world_reader.h"
#include "runtime/formats/destination.h"

namespace kumiko {
namespace {

void require_facts(const LoadedModel& model) {
  if (model.front_end) throw UsageError("a .mln model has no facts but its evidence");
  if (model.program().predicates.empty()) {
    throw UsageError("plain atoms have no facts but their own; name a model to see those it reads");
  }
}

// Calls work(record, its file, Batch&) in parallel, and finish(Batch&) in the order of the data.
template <class Batch, class Work, class Finish>
void read_facts(LoadedModel& model, const Data& data, const ExtraTables& extra, bool labels,
                const Listener& listener, Work&& work, Finish&& finish) {
  std::optional<Preparation> prepared;
  if (labels) prepared.emplace(model, data, listener);
  const Data& source = prepared ? prepared->data() : data;

  WorldReader reader(model, source, extra, listener);
  reader.read<Batch>(
      source, labels ? LabelUse::training : LabelUse::inference, model.model->vocabulary, "read",
      [&](const Record& record, Batch& batch, Messages&) {
        work(record, prepared ? prepared->file_of(record) : record.file, batch);
      },
      finish);
  reader.check_fit();
}

WorldFacts::Field plain_field(const World& world, TypeId type, Value value) {
  if (type == kIntType) return value;
  if (type == kDoubleType) return to_real(value);
  return std::string(world.text(type, value));
}

WorldFacts plain_facts(const Program& program, const World& world, const std::string& document) {
  WorldFacts plain{world.name, document};
  for (PredicateId id = 0; id < program.predicates.size(); ++id) {
    const Predicate& predicate = program.predicates[id];
    const Table& atoms = world[id].atoms;
    if (!world[id].listed && atoms.empty()) continue;
    WorldFacts::Rows& rows = plain.tables.emplace_back(predicate.name, atoms.size()).second;
    for (std::size_t row = 0; row < atoms.size(); ++row) {
      for (std::size_t column = 0; column < atoms.arity(); ++column) {
        rows[row].push_back(plain_field(world, predicate.types[column], atoms[row][column]));
      }
    }
  }
  return plain;
}

}  // namespace

void write_facts(LoadedModel& model, const Data& data, const std::vector<std::string>& with,
                 const std::string& output, const Listener& listener) {
  require_facts(model);
  const ExtraTables extra(with, data.encoding);
  Destination destination(output, data, ".atoms");
  const atoms::AtomTables tables(model.program(), true);
  read_facts<OutputBatch>(
      model, data, extra, !model.trained, listener,
      [&](const Record& record, std::size_t file, OutputBatch& batch) {
        for (const World& world : record.worlds()) {
          atoms::start_world(record.anonymous ? std::string_view() : world.name, batch.bytes);
          tables.write_facts(world, true, batch.bytes);
        }
        batch.mark(file);
      },
      [&](OutputBatch& batch) { destination.write(batch); });
  destination.commit();
}

std::vector<WorldFacts> collect_facts(LoadedModel& model, const Data& data,
                                      const std::vector<std::string>& with, bool labels,
                                      const Listener& listener) {
  using Worlds = std::vector<WorldFacts>;
  require_facts(model);
  Worlds all;
  read_facts<Worlds>(
      model, data, ExtraTables(with, data.encoding), labels, listener,
      [&](const Record& record, std::size_t, Worlds& batch) {
        for (const World& world : record.worlds()) {
          batch.push_back(plain_facts(model.program(), world, record.piece.id));
        }
      },
      [&](Worlds& batch) {
        std::ranges::move(batch, std::back_inserter(all));
        batch.clear();
      });
  return all;
}

}  // namespace kumiko
