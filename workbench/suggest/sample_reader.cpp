#include "workbench/suggest/sample_reader.h"

#include <algorithm>
#include <random>
#include <ranges>
#include <set>
#include <tuple>

#include "base/printable.h"
#include "engine/ground/grounder.h"
#include "formulas/walk.h"
#include "workbench/suggest/fact_patterns.h"

namespace kumiko::suggestion {
namespace {

constexpr std::size_t kMostLabels = 128;

bool is_plain_name(std::string_view name, int (*is_first)(int)) {
  const auto is_inner = [](unsigned char byte) {
    return byte == '_' || (byte < 128 && std::isalnum(byte) != 0);
  };
  return !name.empty() && std::ranges::all_of(name, is_inner) && is_first(name[0]) != 0;
}

// The facts that a suggested formula may read. One that only `gold` formulas read is a label, and
// so is whatever a task's labels define.
std::vector<PredicateId> readable_facts(const Program& program) {
  std::vector<bool> read_by_model(program.predicates.size());
  const auto note = [&](const Formula& atom) { read_by_model[atom.predicate] = true; };
  for (const Factor& factor : program.factors) {
    if (factor.kind != Factor::Kind::gold) for_each_predicate_use(factor, note);
  }
  for (const Rule& rule : program.domains) for_each_predicate_use(rule, note);
  for (const Rule& rule : program.stages) for_each_predicate_use(rule, note);
  for (const auto& stratum : std::views::reverse(program.defines)) {
    const auto is_read = [&](const Rule& rule) { return !!read_by_model[rule.predicate]; };
    if (std::ranges::none_of(stratum.rules, is_read)) continue;
    for (const Rule& rule : stratum.rules) for_each_predicate_use(rule, note);
  }
  std::vector<PredicateId> facts;
  for (PredicateId id = 0; id < program.predicates.size(); ++id) {
    const Predicate& predicate = program.predicates[id];
    const bool is_spare = !predicate.used && predicate.kind != PredicateKind::defined;
    if (predicate.kind < PredicateKind::label && (read_by_model[id] || is_spare))
      facts.push_back(id);
  }
  return facts;
}

std::vector<std::string> variable_names(const Program& program, PredicateId id) {
  const std::vector<TypeId>& types = program.predicates[id].types;
  std::vector<std::string> names(types.size());
  const auto note = [&](const Statement& statement, const std::vector<Term>& terms) {
    for (std::size_t i = 0; i < terms.size(); ++i) {
      if (terms[i].kind != Term::Kind::variable || !names[i].empty()) continue;
      const std::string& name = statement.variables[terms[i].value].name;
      if (is_plain_name(name, std::islower)) names[i] = name;
    }
  };
  for (const Rule& rule : program.domains) {
    if (rule.predicate == id) note(rule, rule.head);
  }
  for (const Factor& factor : program.factors) {
    for_each_predicate_use(factor.formula, [&](const Formula& atom) {
      if (atom.predicate == id) note(factor, atom.terms);
    });
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) names[i] = types[i] == kIntType ? "i" : "x";
  }
  return names;
}

// The atoms of one hidden predicate that exist, in all worlds.
struct ExistingAtoms {
  struct Facets {
    bool is_gold;
    bool is_found;
    bool is_fixed;
    double score;
  };

  Table atoms;
  std::vector<Facets> facets;  // By row.
};

// Deals the gold's truth values out again among neighbours in the order of the model's opinion. So
// the result agrees with the facts about as well as the gold does, but its atoms are independent.
Table shuffle_gold(const ExistingAtoms& existing, std::optional<std::size_t> label) {
  constexpr std::size_t kNeighbours = 24;
  std::mt19937_64 random(1);
  Table dealt(existing.atoms.arity());
  // The label, the model's answer and score, a number that breaks ties, and the row.
  std::vector<std::tuple<Value, bool, double, std::uint32_t, std::uint32_t>> order;
  for (std::uint32_t row = 0; row < existing.atoms.size(); ++row) {
    const auto [is_gold, is_found, is_fixed, score] = existing.facets[row];
    if (is_fixed && is_gold) dealt.add(existing.atoms[row]);
    if (is_fixed) continue;
    order.emplace_back(label ? existing.atoms[row][*label + 1] : 0, is_found, score, random(), row);
  }
  std::ranges::sort(order);
  const auto kind = [&](std::size_t i) { return std::pair(get<0>(order[i]), get<1>(order[i])); };
  for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
    std::size_t wanted = 0;
    for (; end < std::min(order.size(), begin + kNeighbours) && kind(end) == kind(begin); ++end) {
      wanted += existing.facets[get<4>(order[end])].is_gold ? 1 : 0;
    }
    for (std::size_t i = begin; wanted > 0; ++i) {
      if (random() % (end - i) >= wanted) continue;
      dealt.add(existing.atoms[get<4>(order[i])]);
      --wanted;
    }
  }
  return dealt;
}

class SampleReader {
 public:
  // All folds have the same formulas, so `program` may be that of any.
  explicit SampleReader(const Program& program) : program_(program) {
    sample_.constants.resize(program.types.size());
    for (TypeId type = 0; type < program.types.size(); ++type) {
      sample_.is_closed.push_back(program.types[type].closed);
      if (!program.types[type].closed) continue;
      for (const std::string& text : program.types[type].constants) {
        sample_.constants[type].intern(text);
      }
    }
    for (const PredicateId id : fact_ids_ = readable_facts(program)) {
      const Predicate& fact = program.predicates[id];
      facts_.push_back({fact.name, fact.types, Table(fact.types.size() + 1), !fact.used});
    }
    for (const PredicateId id : hidden_ids_ = searched_predicates(program)) {
      existing_.push_back({Table(program.predicates[id].types.size() + 1)});
    }
  }

  void add(const Testbed::Fold& fold) {
    const Model& model = *fold.model.model;
    const CompiledModel compiled(model, {});
    Grounder grounder(compiled);
    const std::vector<Fixed> no_atoms;
    GroundingContext context = compiled.context(no_atoms);
    Evaluator evaluator(compiled.main_plan, context);
    Derivation derivation(compiled, context, evaluator);
    for (const Record& record : fold.held->records()) {
      for (std::size_t i = 0; i < record.worlds().size(); ++i) {
        world_ = context.world = &record.worlds()[i];
        evaluator.reset();
        derivation.run();
        note_nodes();
        add_facts(derivation, model.globals);
        add_atoms(grounder, record.answers()[i]);
        sample_.record_of_world.push_back(records_);
      }
      ++records_;
    }
  }

  Sample finish(std::span<const Outcome> labels) && {
    for (const PredicateId id : hidden_ids_) {
      const Predicate& predicate = program_.predicates[id];
      sample_.decisions.push_back({predicate.name, predicate.types, variable_names(program_, id)});
    }
    const TrueAtoms all_gold = true_atoms_of(sample_, labels);
    for (std::size_t i = 0; i < existing_.size(); ++i) {
      Decision& decision = sample_.decisions[i];
      for (std::size_t column = 0; column < decision.types.size(); ++column) {
        if (is_label(decision.types[column])) decision.label = column;
      }
      Table gold(existing_[i].atoms.arity());
      for (std::size_t row = 0; row < existing_[i].atoms.size(); ++row) {
        ExistingAtoms::Facets& facets = existing_[i].facets[row];
        if (!facets.is_fixed) facets.is_gold = all_gold[i].rows().contains(existing_[i].atoms[row]);
        if (facets.is_gold) gold.add(existing_[i].atoms[row]);
      }
      sample_.gold.emplace_back(std::move(gold));
      sample_.chance.emplace_back(shuffle_gold(existing_[i], decision.label));
      existing_[i] = ExistingAtoms{Table()};
    }
    if (std::ranges::all_of(sample_.gold, [](auto& atoms) { return atoms.rows().empty(); })) {
      throw InputError(Code::no_data, "the data has no gold atom that the model could find");
    }
    add_fact_patterns(std::move(facts_), sample_);
    return std::move(sample_);
  }

 private:
  // Not the type of the things that are labelled or linked, such as people.
  [[nodiscard]] bool is_label(TypeId type) const {
    const std::size_t size = sample_.constants[type].size();
    if (!is_symbolic(type) || size > kMostLabels) return false;
    for (std::size_t value = 0; value < size; ++value) {
      if (!spell_constant(sample_, type, static_cast<Value>(value))) return false;
    }
    return std::ranges::none_of(sample_.decisions, [&](const Decision& one) {
      const bool comes_first = !one.types.empty() && one.types[0] == type;
      return std::ranges::count(one.types, type) > 1 || (comes_first && !sample_.is_closed[type]);
    });
  }

  // In a graph, nothing may be counted that names a node without a label.
  void note_nodes() {
    if (world_->partial_labels.empty()) return;
    sample_.is_graph = true;
    const PartialLabels& nodes = world_->partial_labels[0];
    node_type_ = program_.predicates[nodes.predicate].types[0];
    known_nodes_ = {nodes.labelled.cells().begin(), nodes.labelled.cells().end()};
    known_nodes_.insert(nodes.given.cells().begin(), nodes.given.cells().end());
  }

  bool add_row(const std::vector<TypeId>& types, Tuple row, Table& table) {
    for (std::size_t i = 0; sample_.is_graph && i < row.size(); ++i) {
      if (types[i] == node_type_ && !known_nodes_.contains(row[i])) return false;
    }
    Value* cell = table.extend(1);
    *cell = static_cast<Value>(sample_.world_count());
    for (std::size_t i = 0; i < row.size(); ++i) {
      *++cell = is_symbolic(types[i])
                    ? sample_.constants[types[i]].intern(world_->text(types[i], row[i]))
                    : row[i];
    }
    return true;
  }

  void add_facts(const Derivation& derivation, const World& globals) {
    // Each world gets a copy of a global table, so a dictionary would fill the memory.
    constexpr std::size_t kMostGlobalFacts = 1000;
    for (std::size_t i = 0; i < facts_.size(); ++i) {
      const bool is_global = program_.predicates[fact_ids_[i]].kind == PredicateKind::global;
      const Table& rows =
          is_global ? globals[fact_ids_[i]].atoms : derivation.facts_of(fact_ids_[i]);
      if (is_global && rows.size() > kMostGlobalFacts) continue;
      for (std::size_t row = 0; row < rows.size(); ++row) {
        add_row(facts_[i].types, rows[row], facts_[i].rows);
      }
    }
  }

  void add_atoms(Grounder& grounder, const Answer& answer) {
    const Grounding& grounding = grounder.ground(*world_);
    const AtomSpace& atoms = grounder.atoms();
    std::vector<Value> atom;
    for (std::size_t i = 0; i < hidden_ids_.size(); ++i) {
      const PredicateId id = hidden_ids_[i];
      atoms.for_each(id, atoms.exists(), [&](std::uint32_t variable, Tuple key, std::size_t place) {
        atom.assign(key.begin(), key.end());
        if (atoms.shape(id).has_tail) atom.push_back(static_cast<Value>(place));
        if (!add_row(program_.predicates[id].types, atom, existing_[i].atoms)) return;
        const Fixed fixed = grounding.network.fixed[variable];
        existing_[i].facets.push_back({fixed == Fixed::as_true, answer.atoms[id].contains(atom),
                                       fixed != Fixed::open, grounding.scores.variables[variable]});
      });
    }
  }

  const Program& program_;
  Sample sample_;
  std::vector<PredicateId> fact_ids_;
  std::vector<FactTable> facts_;
  std::vector<PredicateId> hidden_ids_;
  std::vector<ExistingAtoms> existing_;
  std::uint32_t records_ = 0;
  const World* world_ = nullptr;
  TypeId node_type_ = kIntType;
  std::set<Value> known_nodes_;
};

}  // namespace

std::optional<std::string> spell_constant(const Sample& sample, TypeId type, Value value) {
  if (type == kIntType) return std::to_string(value);
  const std::string text(sample.constants[type][value]);
  if (is_plain_name(text, std::isupper) && text[0] <= 'Z' && sample.is_closed[type]) return text;
  if (text.empty() || printable(text) != text || text.find_first_of("\r\n") != std::string::npos) {
    return std::nullopt;
  }
  for (const char quote : {'"', '\''}) {
    if (text.find(quote) == std::string::npos) return quote + text + quote;
  }
  return std::nullopt;
}

Sample read_sample(const Testbed& testbed) {
  SampleReader reader(testbed.folds().front().model.program());
  for (const Testbed::Fold& fold : testbed.folds()) reader.add(fold);
  return std::move(reader).finish(testbed.gold());
}

TrueAtoms true_atoms_of(const Sample& sample, std::span<const Outcome> outcomes) {
  TrueAtoms all;
  for (std::size_t i = 0; i < sample.decisions.size(); ++i) {
    const std::vector<TypeId>& types = sample.decisions[i].types;
    Table table(types.size() + 1);
    std::vector<Value> row;
    Value world = 0;
    for (const Outcome& outcome : outcomes) {
      for (const auto& by_predicate : outcome.atoms) {
        for (const PlainAtom& atom : by_predicate[i]) {
          row = {world};
          for (std::size_t column = 0; column < types.size(); ++column) {
            const TypeId type = types[column];
            row.push_back(type == kIntType ? std::stoll(atom.fields[column])
                                           : sample.constants[type].find(atom.fields[column]));
            // An atom with a constant that the sample lacks does not exist there.
            if (type != kIntType && row.back() == kNoId) row.pop_back();
          }
          if (row.size() == table.arity()) table.add(row);
        }
        ++world;
      }
    }
    all.emplace_back(std::move(table));
  }
  return all;
}

}  // namespace kumiko::suggestion
