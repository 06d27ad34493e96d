#include "workbench/errors/slot_facts.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "corpus_io/atoms/atoms_file.h"
#include "corpus_io/db/worlds.h"
#include "engine/ground/inspector.h"
#include "models/shipped.h"
#include "runtime/data/fitted_model.h"
#include "runtime/data/world_reader.h"
#include "runtime/formats/registry.h"
#include "runtime/load_model.h"
#include "runtime/model/names.h"
#include "workbench/errors/fact_matcher.h"
#include "workbench/errors/place_columns.h"
#include "workbench/page/evidence.h"

namespace kumiko {
namespace {

using NamedPlaces = std::vector<FactMatcher::NamedPlace>;

std::string variable_for(std::size_t argument) { return fmt::format("x{}", argument + 1); }

// Those of `count` documents from `first` on.
std::span<Slot> slots_within(std::span<Slot> slots, std::size_t first, std::size_t count) {
  return {std::ranges::lower_bound(slots, first, {}, &Slot::document),
          std::ranges::lower_bound(slots, first + count, {}, &Slot::document)};
}

// Reads a model's worlds for their facts. Nothing is trained or solved.
class FactReader {
 public:
  FactReader(const LoadedModel& model, Symbols& names)
      : model_(model),
        columns_(find_place_columns(model.program(), model.format->task() == nullptr)),
        names_(names) {
    if (model.program().defines.empty()) return;
    compiled_.emplace(*model.model, GroundingOptions{.inspection = true});
  }

  // Threads may call it at once.
  void read(Record& record, std::span<Slot> slots) {
    const ArcPlacer placer(model_.program(), record);
    std::map<std::size_t, FactMatcher> by_world;
    std::optional<World> scratch;
    for (Slot& slot : slots) {
      const Mark& mark = *slot.mark;
      if (mark.is_arc()) {
        const PlacedArc placed = placer.place(mark.arc());
        NamedPlaces places(1, {"p", {kIntType, placed.source}});
        if (placed.target) places.push_back({"a", {kIntType, *placed.target}});
        by_world[placed.world].add_slot(slot, std::move(places));
      } else if (model_.format->task() != nullptr) {
        by_world[mark.world].add_slot(slot, places_of_unit(mark));
      } else {
        if (!scratch) scratch = record.worlds()[0];
        by_world[0].add_slot(slot, places_of_atom(mark.atom, *scratch));
      }
    }
    std::optional<Inspector> inspector;
    if (compiled_) inspector.emplace(*compiled_);
    for (auto& [world, matcher] : by_world) match(record.worlds()[world], inspector, matcher);
  }

 private:
  static NamedPlaces places_of_unit(const Mark& mark) {
    NamedPlaces places;
    for (const int place : mark.places) {
      places.push_back({variable_for(places.size()), {kIntType, place}});
    }
    return places;
  }

  [[nodiscard]] NamedPlaces places_of_atom(const PlainAtom& atom, World& scratch) const {
    const std::optional<PredicateId> id = model_.program().find_predicate(atom.predicate);
    if (!id) return {};
    const Predicate& predicate = model_.program().predicates[*id];
    NamedPlaces places;
    for (std::size_t i = 0; i < std::min(atom.fields.size(), predicate.types.size()); ++i) {
      const std::optional<Value> value = value_of(atom, i, predicate.types[i], scratch);
      if (value && columns_[*id][i])
        places.push_back({variable_for(i), {predicate.types[i], *value}});
    }
    return places;
  }

  void match(const World& world, std::optional<Inspector>& inspector, FactMatcher& matcher) {
    if (inspector) inspector->open(world);
    const auto spell_value = [&](TypeId type, Value value) {
      return spell(model_.front_end.get(), world, type, value);
    };
    const std::vector<Predicate>& predicates = model_.program().predicates;
    for (PredicateId id = 0; id < predicates.size(); ++id) {
      const Predicate& predicate = predicates[id];
      if (predicate.kind >= PredicateKind::label) continue;
      const bool is_defined = predicate.kind == PredicateKind::defined;
      const World& holder = predicate.kind == PredicateKind::global ? model_.model->globals : world;
      matcher.match({predicate.name, predicate.types, columns_[id],
                     is_defined && inspector ? inspector->facts_of(id) : holder[id].atoms,
                     spell_value});
    }
    const std::scoped_lock lock(mutex_);
    matcher.finish(names_);
  }

  const LoadedModel& model_;
  std::vector<std::vector<bool>> columns_;
  std::optional<CompiledModel> compiled_;
  std::mutex mutex_;
  Symbols& names_;
};

// Only formulas tell which of a fact's Ints are places, so the task's first shipped model stands
// in.
ModelRequest model_for_facts(const Task& task) {
  for (const ShippedModel& shipped : shipped_models()) {
    Sources sources;
    add_source_file(sources, std::string(shipped.name), find_shipped);
    const std::optional<StatedOption> stated = find_stated_task(sources);
    if (stated && stated->value == task.name()) return {.files = {std::string(shipped.name)}};
  }
  return {};
}

void add_facts_of_model(const TestedSystems& tested, const ModelRequest& request,
                        std::span<Slot> slots, Symbols& names) {
  const Listener silent;  // Testing has said all that there is to say of this data.
  LoadedModel given = load_model(request, &tested.format);
  if (const Task* task = tested.setting.task) {
    // An untrained model gets no counts, since here they could only come from the gold labels.
    given.sections = task->prepare(*given.model, {}, given.sections, given.settings);
  }
  for (const Division::Fold& fold : tested.division.folds()) {
    const FittedModel fitted(given, fold.test, {Aim::scoring, true}, silent);
    const Data& data = fitted.data();
    const ExtraTables with(tested.setting.request.with, data.encoding);
    FactReader facts(fitted.model(), names);
    struct NoBatch {};
    WorldReader(fitted.model(), data, with, silent)
        .read<NoBatch>(
            data, LabelUse::scoring, fitted.model().model->vocabulary, "read",
            [&](Record& record, NoBatch&, Messages&) {
              const std::size_t count = data.part != nullptr ? data.part->labelled.size() : 1;
              facts.read(record, slots_within(slots, fold.first + record.index, count));
            },
            [](NoBatch&) {});
  }
}

std::vector<PlainAtom> all_plain_atoms(const DataFormat& format, const DocumentPiece& world) {
  std::vector<std::string> tables;
  if (&format == &db_format()) {
    for (std::vector<std::string>& atom : db::true_atoms(world)) {
      if (std::ranges::count(tables, atom[0]) == 0) tables.push_back(std::move(atom[0]));
    }
  } else {
    const atoms::Text text = atoms::text_of(world);
    for (atoms::Tables all(text); const auto table = all.next();) tables.emplace_back(table->name);
  }
  return format.true_atoms(world, tables);
}

// A file has no types. So a mark's places are taken to be its first field and its whole numbers,
// and a fact's place its first field.
void add_facts_of_tables(const TestedSystems& tested, const DocumentPiece& world,
                         std::span<Slot> slots, Symbols& names) {
  constexpr TypeId kText = kDoubleType + 1;
  Symbols fields;
  FactMatcher matcher;
  const auto is_place = [](const PlainAtom& atom, std::size_t i) {
    return i == 0 || atom.integer(i);
  };
  for (Slot& slot : slots) {
    const PlainAtom& atom = slot.mark->atom;
    NamedPlaces places;
    for (std::size_t i = 0; i < atom.fields.size(); ++i) {
      if (is_place(atom, i))
        places.push_back({variable_for(i), {kText, fields.intern(atom.fields[i])}});
    }
    matcher.add_slot(slot, std::move(places));
  }
  const auto spell_field = [&](TypeId /*type*/, Value field) {
    std::string text;
    atoms::append_constant(fields[field], false, text);
    return text;
  };
  const std::vector<PlainAtom> atoms = all_plain_atoms(tested.format, world);
  for (auto next = atoms.begin(); next != atoms.end();) {
    const PlainAtom& first = *next;
    Table rows(first.fields.size());
    for (; next != atoms.end() && next->predicate == first.predicate; ++next) {
      if (next->fields.size() != rows.arity()) continue;
      std::ranges::transform(next->fields, rows.extend(1),
                             [&](const std::string& field) { return fields.intern(field); });
    }
    if (std::ranges::count(tested.setting.hidden, first.predicate) > 0) continue;
    std::vector<bool> holds_place;
    for (std::size_t i = 0; i < rows.arity(); ++i) holds_place.push_back(i == 0);
    const std::vector types(rows.arity(), kText);
    matcher.match({first.predicate, types, holds_place, rows, spell_field});
  }
  matcher.finish(names);
}

}  // namespace

Symbols add_facts(const TestedSystems& tested, std::span<Slot> slots) {
  Symbols names;
  const auto model = std::find_if(tested.contenders.rbegin(), tested.contenders.rend(),
                                  [](const Contender& one) { return !one.output; });
  if (model != tested.contenders.rend()) {
    add_facts_of_model(tested, model->model, slots, names);
  } else if (const Task* task = tested.setting.task) {
    add_facts_of_model(tested, model_for_facts(*task), slots, names);
  } else {
    const std::vector<Entry>& worlds = tested.division.tested();
    for (std::size_t i = 0; i < worlds.size(); ++i) {
      add_facts_of_tables(tested, worlds[i].piece, slots_within(slots, i, 1), names);
    }
  }
  return names;
}

}  // namespace kumiko
