#include "workbench/page/evidence.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/ground/inspector.h"
#include "formulas/locality.h"
#include "runtime/data/words.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

constexpr std::size_t kStrongestFeatures = 6;

using Referents = std::vector<PlainAtom>;

// An arc is an atom of its layer, such as role(p, a, r), with phrases numbered from the start of
// their world. Nothing for an arc that leaves the world.
std::optional<PlainAtom> atom_of(const Mark& mark, const Analysis& analysis, IndexRange phrases,
                                 const Referents& referents) {
  if (!mark.atom.predicate.empty()) return mark.atom;
  const Analysis::Layer* layer = analysis.layer_of(mark.label);
  const auto role = [&](std::string argument) {
    return PlainAtom{layer != nullptr ? layer->name : "role",
                     {std::to_string(*mark.from - phrases.begin), std::move(argument), mark.label}};
  };
  if (mark.to && phrases.contains(*mark.to)) return role(std::to_string(*mark.to - phrases.begin));
  for (const PlainAtom& referent : referents) {
    // Gold referents may be numbered.
    if (!mark.to && mark.referent.starts_with(referent.role())) return role(referent.fields[0]);
  }
  return std::nullopt;
}

// A row's marks and the gold ones, handed out world by world.
class MarkQueue {
 public:
  MarkQueue(const PageDocument& page, const Analysis& analysis, PageRow& row)
      : analysis_(analysis), row_(row) {
    for (const std::vector<Mark>* marks : {&std::as_const(row.marks), &page.gold}) {
      for (const Mark& mark : *marks) marks_.push_back(&mark);
    }
    std::ranges::stable_sort(marks_, {}, &Mark::from);
  }

  // Gives the row a command for each mark that has an atom in the next world, and calls
  // visit(evidence, atom). Plain atoms all belong to the one world that they have.
  template <class Visit>
  void add_commands(std::string_view world, IndexRange phrases, const Referents& referents,
                    Visit&& visit) {
    for (; next_ < marks_.size(); ++next_) {
      const Mark& mark = *marks_[next_];
      if (mark.atom.predicate.empty() && !phrases.contains(*mark.from)) return;
      const std::optional<PlainAtom> atom = atom_of(mark, analysis_, phrases, referents);
      if (!atom || row_.evidence.contains(mark.key)) continue;
      visit(row_.evidence[mark.key] = {ExplainCommand::end(world, atom->text())}, *atom);
    }
  }

 private:
  const Analysis& analysis_;
  PageRow& row_;
  std::vector<const Mark*> marks_;
  std::size_t next_ = 0;
};

Referents referents_of(const Program& program, const World& world) {
  const std::vector<std::string> name{"exophor"};
  const std::optional<PredicateId> id = program.find_predicate(name[0]);
  if (!id) return {};
  std::vector<Table> tables(*id + 1);
  tables.back() = world[*id].atoms;
  return plain_atoms(program, world, tables, name);
}

// 0 if there is no such atom. `scratch` is a copy of the inspector's world.
std::uint32_t variable_of(const Inspector& inspector, World& scratch, const PlainAtom& atom) {
  const std::optional<PredicateId> id = inspector.program().find_predicate(atom.predicate);
  if (!id) return 0;
  const Predicate& predicate = inspector.program().predicates[*id];
  if (!predicate.is_unknown() || predicate.types.size() != atom.fields.size()) return 0;
  std::vector<Value> arguments;
  for (const TypeId type : predicate.types) {
    const std::size_t at = arguments.size();
    std::optional<Value> value = atom.integer(at);
    if (type == kDoubleType) value = from_real(std::strtod(atom.fields[at].c_str(), nullptr));
    if (is_symbolic(type)) value = scratch.constant(type, atom.fields[at]);
    if (!value) return 0;
    arguments.push_back(*value);
  }
  return inspector.atoms().find(*id, arguments);
}

// What each local ground formula adds to the score when its atom turns true.
void add_features(Inspector& inspector, const std::multimap<std::uint32_t, Evidence*>& wanted) {
  const Program& program = inspector.program();
  const Assignment none(inspector.atoms().exists().size());
  const Assignment& all = inspector.atoms().exists();
  for (FactorId id = 0; id < program.factors.size(); ++id) {
    const Factor& factor = program.factors[id];
    if (factor.kind != Factor::Kind::weighted || is_global(program, factor)) continue;
    for (std::size_t i = 0, count = inspector.select(id); i < count; ++i) {
      const std::span<const std::uint32_t> variables = inspector.variables(i);
      if (variables.empty()) continue;
      for (auto [at, end] = wanted.equal_range(variables[0]); at != end; ++at) {
        const double gain = inspector.score(i) * (static_cast<int>(inspector.holds(i, all)) -
                                                  static_cast<int>(inspector.holds(i, none)));
        if (gain == 0) continue;
        *at->second->score += gain;
        at->second->features.emplace_back(
            factor.weight ? inspector.weight_name(i) : describe(program, factor), gain);
      }
    }
  }
  for (const auto& [variable, evidence] : wanted) {
    auto& features = evidence->features;
    std::ranges::stable_sort(features, {}, [](auto& feature) { return -std::abs(feature.second); });
    features.resize(std::min(features.size(), kStrongestFeatures));
    features.shrink_to_fit();
  }
}

}  // namespace

Witness::Witness(const LoadedModel& model, std::optional<ExplainCommand> command)
    : compiled_(
          std::make_unique<CompiledModel>(*model.model, GroundingOptions{.inspection = true})),
      command_(std::move(command)) {}

Witness::~Witness() = default;

PageRow Witness::row(const Sketcher& sketcher, const PageDocument& page,
                     const Record& solved) const {
  const Program& program = compiled_->program;
  PageRow row = sketcher.row(page, program, solved);
  row.has_model = true;
  if (command_) row.command = command_->start(solved);
  Inspector inspector(*compiled_);
  MarkQueue marks(page, solved.analysis, row);
  for (std::size_t i = 0; i < solved.worlds().size(); ++i) {
    const World& world = solved.worlds()[i];
    inspector.open(world);
    World scratch = world;
    std::multimap<std::uint32_t, Evidence*> wanted;
    marks.add_commands(world.name, phrases_of_world(program, solved.document(), i),
                       referents_of(program, world),
                       [&](Evidence& evidence, const PlainAtom& atom) {
                         const std::uint32_t variable = variable_of(inspector, scratch, atom);
                         if (variable == 0) return;
                         evidence.score = 0;
                         wanted.emplace(variable, &evidence);
                       });
    if (!wanted.empty()) add_features(inspector, wanted);
  }
  return row;
}

std::vector<PageRow> Witness::rows_of_nodes(const Sketcher& sketcher,
                                            std::span<const PageDocument> pages,
                                            std::span<const std::vector<PlainAtom>> found,
                                            const World& graph) const {
  Inspector inspector(*compiled_);
  inspector.open(graph);
  World scratch = graph;
  std::multimap<std::uint32_t, Evidence*> wanted;
  std::vector<PageRow> rows(found.size());
  for (std::size_t node = 0; node < found.size(); ++node) {
    PageRow& row = rows[node] = sketcher.row_of_atoms(pages[node], found[node]);
    row.has_model = true;
    for (const std::vector<Mark>* marks : {&std::as_const(row.marks), &pages[node].gold}) {
      for (const Mark& mark : *marks) {
        const auto [evidence, is_new] = row.evidence.try_emplace(mark.key);
        const std::uint32_t variable = variable_of(inspector, scratch, mark.atom);
        if (!is_new || variable == 0) continue;
        evidence->second.score = 0;
        wanted.emplace(variable, &evidence->second);
      }
    }
  }
  add_features(inspector, wanted);
  return rows;
}

PageRow row_of_output(const Sketcher& sketcher, const PageDocument& page, const EntryPair& pair,
                      const ExplainCommand& command) {
  PageRow row = sketcher.row(page, pair);
  row.command = command.start(pair.gold);
  const std::vector<Sentence>& sentences = pair.gold.document().sentences;
  const Analysis of_no_model;
  MarkQueue marks(page, of_no_model, row);
  for (std::size_t i = 0; i < page.sentences.size(); ++i) {
    marks.add_commands(page.sentences[i].id,
                       sentences.empty() ? IndexRange{} : sentences[i].phrases, {},
                       [](Evidence&, const PlainAtom&) {});
  }
  return row;
}

}  // namespace kumiko
