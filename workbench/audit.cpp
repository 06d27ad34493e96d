#include "workbench/audit.h"

#include <algorithm>

#include "engine/ground/grounding.h"
#include "engine/solve/solver.h"
#include "formulas/locality.h"
#include "formulas/spelling.h"
#include "workbench/data/preparation.h"
#include "workbench/data/world_reader.h"

namespace kumiko {
namespace {

// The trained model that the audited one starts from, without the files that were added to it.
struct Baseline {
  Baseline(const ModelRequest& request, const Data& data)
      : model(load_model({.files = {request.files.front()},
                          .weights = request.weights,
                          .settings = request.settings},
                         data.format)),
        codec(model.format->fit(model)),
        inference(*model.model, {.absolute_scores = false}) {}

  LoadedModel model;
  std::unique_ptr<Codec> codec;
  Inference inference;
};

// What some records add to an Audit.
struct Share {
  std::vector<FormulaAudit> formulas;
  std::vector<std::vector<std::vector<Tally>>> tallies;  // By formula and last for none; by record.
  std::size_t errors = 0;
};

// Audits records one after another.
class Auditor {
 public:
  Auditor(const Audit& blank, const CompiledModel& compiled, const Baseline* baseline,
          std::size_t examples)
      : blank_(blank),
        program_(compiled.program),
        baseline_(baseline),
        examples_(examples),
        inspector_(compiled) {
    restart();
  }

  void restart() {
    share = {.formulas = blank_.formulas};
    share.tallies.resize(blank_.formulas.size() + 1);
  }

  void add(Record& record, const Codec& codec, const Judge& judge) {
    if (baseline_ != nullptr) fill_baseline(record);
    // By formula and last for none; by world.
    std::vector<std::vector<Answer>> nearest(share.formulas.size() + 1);
    for (std::size_t world = 0; world < record.worlds().size(); ++world) {
      open(record, world);
      const Words words(program_, record, world);
      for (std::size_t i = 0; i < share.formulas.size(); ++i) {
        FormulaAudit& formula = share.formulas[i];
        const bool obeyed =
            formula.has_latent_atoms || count(formula, record.worlds()[world].name, words);
        if (formula.reachable)
          nearest[i].push_back(obeyed ? answer_of(gold_) : nearest_obeying(formula.factor));
      }
      nearest.back().push_back(answer_of(gold_));
    }
    for (std::size_t i = 0; i < nearest.size(); ++i) {
      if (nearest[i].empty()) continue;
      std::ranges::move(nearest[i], record.answers().begin());
      codec.conclude(record);
      share.tallies[i].push_back(judge.score(record));
    }
  }

  Share share;

 private:
  void fill_baseline(const Record& record) {
    theirs_.piece = record.piece;
    theirs_.in_memory = &record.document();
    Findings ignored;
    baseline_->codec->fill(theirs_, LabelUse::inference, baseline_->model.model->vocabulary,
                           ignored);
    if (theirs_.worlds().size() == record.worlds().size()) return;
    throw UsageError(
        "the added formulas change `world:`, so the trained model's answers do not compare");
  }

  void open(Record& record, std::size_t index) {
    World& world = record.worlds()[index];
    inspector_.open(world);
    std::vector<Table> tables;
    tables.reserve(program_.predicates.size());
    for (PredicateId id = 0; id < program_.predicates.size(); ++id) {
      tables.push_back(program_.predicates[id].is_unknown() ? world[id].atoms : Table());
    }
    gold_ = inspector_.assignment_of(tables);
    if (baseline_ == nullptr) return;
    baseline_->inference.solve(theirs_.worlds()[index], theirs_.answers()[index]);
    for (const PredicateId id : inspector_.atoms().unknown_predicates()) {
      if (program_.predicates[id].kind == PredicateKind::hidden)
        take_over(id, index, world, tables[id]);
    }
    answer_ = inspector_.assignment_of(tables);
    for (std::size_t variable = 0; variable < gold_.size(); ++variable)
      share.errors += gold_[variable] ^ answer_[variable];
  }

  // The two models number predicates and constants in their own ways. A hidden predicate that the
  // trained one lacks keeps its gold atoms.
  void take_over(PredicateId id, std::size_t index, World& world, Table& atoms) const {
    const Program& other = baseline_->model.program();
    const std::optional<PredicateId> same = other.find_predicate(program_.predicates[id].name);
    if (!same) return;
    atoms = theirs_.answers()[index].atoms[*same];
    const std::vector<TypeId>& types = program_.predicates[id].types;
    for (std::size_t at = 0; at < atoms.cells().size(); ++at) {
      const std::size_t column = at % types.size();
      if (!is_symbolic(types[column])) continue;
      Value& cell = atoms.cells()[at];
      cell = *world.constant(
          types[column], theirs_.worlds()[index].text(other.predicates[*same].types[column], cell));
    }
  }

  // Returns whether this world's gold atoms obey the formula.
  bool count(FormulaAudit& formula, const std::string& world, const Words& words) {
    const std::size_t broken_before = formula.broken;
    Assignment mendable(gold_.size());
    for (std::size_t i = 0, groundings = inspector_.select(formula.factor); i < groundings; ++i) {
      if (baseline_ != nullptr && is_broken(i, answer_)) {
        for (const std::uint32_t variable : inspector_.variables(i))
          mendable[variable] = gold_[variable] ^ answer_[variable];
      }
      if (!inspector_.applies(i, gold_)) continue;
      ++formula.applies;
      const bool holds = inspector_.holds(i, gold_);
      if (formula.is_detailed && !program_.factors[formula.factor].weight_arguments.empty()) {
        auto& [applies, broken] = formula.by_weight[inspector_.weight_name(i)];
        ++applies;
        broken += holds ? 0 : 1;
      }
      if (holds) continue;
      if (formula.broken++ == broken_before && formula.is_detailed &&
          formula.examples.size() < examples_) {
        formula.examples.push_back(
            {world, words.sentence(), words.describe(inspector_, formula.factor, i)});
      }
    }
    formula.mendable += std::ranges::count(mendable, 1);
    if (formula.broken == broken_before) return true;
    ++formula.broken_worlds;
    return false;
  }

  bool is_broken(std::size_t grounding, const Assignment& values) {
    return !inspector_.holds(grounding, values) && inspector_.applies(grounding, values);
  }

  [[nodiscard]] Answer answer_of(const Assignment& values) const {
    return {.status = Status::optimal, .atoms = inspector_.atoms_of(values)};
  }

  Answer nearest_obeying(FactorId id) {
    // Of two mends, dropping a gold atom costs F a little more than adding a wrong one.
    constexpr double kWrongAtom = -0.99;
    inspector_.reset_network();
    for (std::size_t i = 0, groundings = inspector_.select(id); i < groundings; ++i)
      inspector_.require(i);
    Scores scores;
    for (const std::uint8_t is_gold : gold_)
      scores.variables.push_back(is_gold != 0 ? 1 : kWrongAtom);
    fit(scores, inspector_.network());
    const Solution& nearest = solver_.solve(inspector_.network(), scores);
    return answer_of(has_answer(nearest.status) ? nearest.values : Assignment(gold_.size()));
  }

  const Audit& blank_;
  const Program& program_;
  const Baseline* baseline_;
  std::size_t examples_;
  Inspector inspector_;
  Solver solver_;
  Record theirs_;
  Assignment gold_;
  Assignment answer_;
};

std::vector<FormulaAudit> blank_audits(const Program& program, const ScoreSheet& blank) {
  std::vector<FormulaAudit> formulas;
  for (FactorId id = 0; id < program.factors.size(); ++id) {
    const Factor& factor = program.factors[id];
    if (!is_global(program, factor)) continue;
    FormulaAudit& formula = formulas.emplace_back(FormulaAudit{.factor = id});
    formula.has_latent_atoms =
        std::ranges::any_of(atoms_of(factor.formula), [&](const Formula* atom) {
          return program.predicates[atom->predicate].kind == PredicateKind::latent;
        });
    if (factor.kind == Factor::Kind::hard && !formula.has_latent_atoms) formula.reachable = blank;
  }
  return formulas;
}

// Without names, whoever has added formulas to a shipped or trained model wants details of those.
void narrow(const LoadedModel& model, const std::vector<std::string>& names,
            std::vector<FormulaAudit>& formulas) {
  const Program& program = model.program();
  const auto name_of = [&](const FormulaAudit& formula) -> std::string_view {
    return program.factors[formula.factor].name;
  };
  const auto is_own = [&](const FormulaAudit& formula) {
    const std::string& file =
        program.sources.files[program.factors[formula.factor].location.file].name;
    return !file.starts_with(kShippedPrefix) && std::ranges::count(model.paths, file) > 0;
  };
  if (names.empty()) {
    if (std::ranges::none_of(formulas, is_own)) return;
    for (FormulaAudit& formula : formulas) formula.is_detailed = is_own(formula);
    return;
  }
  std::vector<std::string_view> known(formulas.size());
  std::ranges::transform(formulas, known.begin(), name_of);
  for (const std::string& name : names) {
    if (std::ranges::count(known, name) > 0) continue;
    throw UsageError("--only: no global formula is called '" + name + "'" +
                     did_you_mean(name, known));
  }
  std::erase_if(formulas,
                [&](auto& formula) { return std::ranges::count(names, name_of(formula)) == 0; });
}

void add_share(Share& share, std::size_t examples, Audit& total) {
  for (std::size_t i = 0; i < total.formulas.size(); ++i) {
    FormulaAudit& sum = total.formulas[i];
    const FormulaAudit& part = share.formulas[i];
    sum.applies += part.applies;
    sum.broken += part.broken;
    sum.broken_worlds += part.broken_worlds;
    sum.mendable += part.mendable;
    for (const auto& [weight, counts] : part.by_weight) {
      sum.by_weight[weight].first += counts.first;
      sum.by_weight[weight].second += counts.second;
    }
    sum.examples.insert(sum.examples.end(), part.examples.begin(), part.examples.end());
    sum.examples.resize(std::min(sum.examples.size(), examples));
    for (std::vector<Tally>& record : share.tallies[i]) sum.reachable->add(std::move(record));
  }
  for (std::vector<Tally>& record : share.tallies.back()) total.reachable.add(std::move(record));
  if (total.errors) *total.errors += share.errors;
}

}  // namespace

Audit audit(const AuditRequest& request, const Listener& listener) {
  Audit total{.model = load_model(request.model, request.data.format, listener)};
  LoadedModel& model = total.model;
  const ExtraTables extra(request.with, request.data.encoding);
  std::optional<Baseline> baseline;
  std::optional<Preparation> prepared;
  if (model.trained) {
    baseline.emplace(request.model, request.data);
    total.errors = 0;
  } else {
    prepared.emplace(model, request.data, extra, listener);
  }
  const Data& data = prepared ? prepared->data() : request.data;
  WorldReader reader(model, data, extra, listener);
  const Judge judge = reader.codec().judge(request.scorer_options);
  total.reachable = judge.blank;
  total.formulas = blank_audits(model.program(), judge.blank);
  narrow(model, request.only, total.formulas);

  const Audit blank{.formulas = total.formulas};
  const CompiledModel compiled(*model.model, {.inspection = true});
  using Slot = std::optional<Auditor>;
  reader.read<Slot>(
      data, LabelUse::training, model.model->vocabulary, "audited",
      [&](Record& record, Slot& auditor, Messages&) {
        if (!auditor)
          auditor.emplace(blank, compiled, baseline ? &*baseline : nullptr, request.examples);
        auditor->add(record, reader.codec(), judge);
      },
      [&](Slot& auditor) {
        if (!auditor) return;
        add_share(auditor->share, request.examples, total);
        auditor->restart();
      });
  reader.check_fit();
  total.worlds = reader.worlds_read();
  return total;
}

}  // namespace kumiko
