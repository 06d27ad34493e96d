#include "workbench/explain.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/output_file.h"
#include "base/text.h"
#include "corpus_io/atoms/syntax.h"
#include "engine/explain/conflict.h"
#include "engine/explain/lp_text.h"
#include "engine/world/watch.h"
#include "runtime/data/fitted_model.h"
#include "runtime/data/source.h"
#include "runtime/mln/further_solves.h"
#include "runtime/model/names.h"

namespace kumiko {
namespace {

// `role(3, 0, "ガ")` is read as the row `3 0 "ガ"` of the table `role`.
HiddenAtomName parse_atom(const Program& program, std::string_view text, World& world) {
  const std::size_t open = std::min(text.find('('), text.size());
  const std::vector<std::string> name = split_names(text.substr(0, open));
  if (name.size() != 1 || (open < text.size() && !text.ends_with(')'))) {
    throw UsageError(option("atom") +
                     " takes one atom as formulas write it, such as 'role(3, 0, \"ガ\")'");
  }
  HiddenAtomName atom{hidden_predicates(program, name, option("atom")).front()};
  std::string row(open < text.size() ? text.substr(open + 1, text.size() - open - 2) : "");
  bool quoted = false;
  for (std::size_t i = 0; i < row.size(); i += quoted && row[i] == '\\' ? 2 : 1) {
    if (row[i] == '"') quoted = !quoted;
    if (row[i] == ',' && !quoted) row[i] = ' ';
  }
  const std::string origin = option("atom");
  const atoms::Text lines{.lines = row, .file = origin};
  atoms::Rows fields(lines, {name.front(), row});
  fields.next();
  const std::vector<TypeId>& types = program.predicates[atom.predicate].types;
  const auto constant = [&](TypeId type, std::string_view spelt) {
    return world.constant(type, spelt);
  };
  for (const TypeId type : types)
    atom.arguments.push_back(fields.value(program, type, types.size(), constant));
  fields.end_row(types.size());
  return atom;
}

// The result holds views into `text`.
Arc parse_arc(std::string_view text, const Document& document) {
  const std::size_t first = text.find(',');
  const std::size_t second = text.find(',', first + 1);
  const std::optional<int> source = to_number(text.substr(0, first));
  if (!source || second == std::string_view::npos || second == first + 1 || text.ends_with(',')) {
    throw UsageError(option("arc") + " takes FROM,TO,LABEL, such as 7,2,ガ or 7,著者,ガ");
  }
  const std::string_view target = text.substr(first + 1, second - first - 1);
  const std::optional<int> phrase = to_number(target);
  const IndexRange all{0, static_cast<int>(document.phrases.size())};
  if (!all.contains(*source) || !all.contains(phrase.value_or(0))) {
    throw UsageError(fmt::format("{}: {} has {}, numbered from 0", option("arc"), document.id,
                                 counted(document.phrases.size(), "phrase")));
  }
  return {.source = *source,
          .type = text.substr(second + 1),
          .target = phrase.value_or(kNoIndex),
          .referent = phrase ? "" : target};
}

// Spares solving all other worlds. A sentence's name usually starts with that of its document.
void keep_likely_entry(Data& data, const DataFormat& format, const std::string& world) {
  if (world.empty() || has_pipe(data)) return;
  std::string longest;
  Source source(data, format);
  for (Entry entry; source.next(entry);) {
    if (world.starts_with(entry.piece.id) && entry.piece.id.size() > longest.size())
      longest = entry.piece.id;
  }
  if (!longest.empty()) data.ids = IdList{option("world"), {{longest, 0}}};
}

class Explainer {
 public:
  Explainer(const LoadedModel& model, const ExplainRequest& request, const Record& record,
            std::size_t index)
      : model_(*model.model),
        front_end_(model.front_end.get()),
        request_(request),
        world_(record.worlds()[index]),
        words_(model_.program, record, index, front_end_),
        compiled_(model_, {.inspection = true}),
        inspector_(compiled_),
        result_{
            .world = world_.name, .sentence = words_.sentence(), .best = record.answers()[index]} {}

  Explanation run() && {
    if (request_.trace) result_.rounds = trace_rounds(model_, world_, request_.inference.options);
    inspector_.open(world_);
    names_ = inspector_.atoms().names();
    if (result_.best.status == Status::infeasible) list_conflict();
    if (!has_answer(result_.best.status)) return std::move(result_);
    best_ = inspector_.assignment_of(result_.best.atoms);
    for (std::size_t variable = 1; variable < best_.size(); ++variable) {
      const bool is_evidence =
          front_end_ != nullptr && inspector_.network().fixed[variable] != Fixed::open;
      if (best_[variable] != 0 && !is_evidence)
        result_.answer.push_back(describe(world_, names_[variable], true));
    }
    if (!request_.atom.empty()) force_atom();
    return std::move(result_);
  }

 private:
  [[nodiscard]] Explanation::Atom describe(const World& world, const HiddenAtomName& atom,
                                           bool is_true) const {
    return {spell_atom(front_end_, world, atom.predicate, atom.arguments), words_.of(atom),
            is_true};
  }

  void list_conflict() {
    for (const auto [factor, number] :
         find_conflict(inspector_, request_.inference.options.solver)) {
      inspector_.select(factor);
      result_.conflict.push_back(words_.describe(inspector_, factor, number));
    }
  }

  void force_atom() {
    World forced = world_;
    const HiddenAtomName atom = parse_atom(model_.program, request_.atom, forced);
    const std::uint32_t variable = inspector_.atoms().find(atom.predicate, atom.arguments);
    result_.asked = describe(forced, atom, best_[variable] != 0);
    if (variable == 0) result_.obstacle = Obstacle::domain;
    if (inspector_.network().fixed[variable] != Fixed::open) return;

    Facts& facts = forced[atom.predicate];
    (best_[variable] != 0 ? facts.known_false : facts.known_true).add(atom.arguments);
    forced.finish();
    Inference(model_, request_.inference.options).solve(forced, result_.rival.emplace());
    if (front_end_ != nullptr) prefer_false(model_, forced, *result_.rival);
    if (has_answer(result_.rival->status))
      return compare_with(inspector_.assignment_of(result_.rival->atoms));
    checkpoint();
    inspector_.open(forced);
    list_conflict();
  }

  Explanation::Reason reason_for(FactorId id, std::size_t grounding, bool holds) {
    const double score = inspector_.score(grounding);
    Explanation::Reason reason{words_.describe(inspector_, id, grounding),
                               inspector_.weight_name(grounding), holds, holds ? score : -score};
    if (front_end_ == nullptr) return reason;
    const bool is_violation = front_end_->is_violation(id);
    reason.weight = fmt::format("{:.6g}", is_violation ? -score : score);
    reason.holds = holds != is_violation;
    return reason;
  }

  void compare_with(const Assignment& rival) {
    for (std::size_t variable = 1; variable < rival.size(); ++variable) {
      if (rival[variable] != best_[variable])
        result_.changes.push_back(describe(world_, names_[variable], rival[variable] != 0));
    }
    for (FactorId id = 0; id < model_.program.factors.size(); ++id) {
      if (model_.program.factors[id].kind != Factor::Kind::weighted) continue;
      for (std::size_t i = 0, count = inspector_.select(id); i < count; ++i) {
        const bool holds = inspector_.holds(i, best_);
        if (holds == inspector_.holds(i, rival) || inspector_.score(i) == 0) continue;
        result_.reasons.push_back(reason_for(id, i, holds));
      }
    }
    std::ranges::stable_sort(result_.reasons, {},
                             [](const auto& reason) { return -std::abs(reason.advantage); });
  }

  const Model& model_;
  const FrontEnd* front_end_;
  const ExplainRequest& request_;
  const World& world_;
  Words words_;
  CompiledModel compiled_;
  Inspector inspector_;
  Explanation result_;
  std::vector<HiddenAtomName> names_;
  Assignment best_;
};

// By entry, and place in it.
using WorldNames = std::map<std::pair<std::size_t, std::size_t>, std::string>;

[[noreturn]] void refuse_world(const ExplainRequest& request, std::size_t matches,
                               const WorldNames& names) {
  const std::string& world = request.world;
  const std::string things = request.arc.empty() ? "worlds" : "documents";
  if (!world.empty() && matches > 1) {
    throw UsageError(fmt::format("{} {} are called {}; give only the file that has yours", matches,
                                 things, world));
  }
  constexpr std::size_t kNamesShown = 5;
  std::string some;
  std::size_t shown = 0;
  for (auto name = names.begin(); name != names.end() && shown++ < kNamesShown; ++name) {
    some += (some.empty() ? ", such as " : ", ") + name->second;
  }
  throw UsageError(option("world") + " must name one of the data's " + things + some);
}

}  // namespace

Explanation explain(const LoadedModel& given, const ExplainRequest& request,
                    const Listener& listener) {
  const FittedModel fitted(given, request.inference.data, kUseInExplaining, listener);
  const LoadedModel& model = fitted.model();
  ExplainRequest narrowed = request;
  Data& data = narrowed.inference.data = fitted.data();
  narrowed.inference.options.absolute_scores = true;
  if (!request.lp_path.empty()) check_output(request.lp_path);
  const DataFormat& format = data.format != nullptr ? *data.format : *model.format;
  if (!request.arc.empty() && (format.task() == nullptr || !request.atom.empty())) {
    throw UsageError(option("arc") + " is for a corpus, and takes the place of " + option("atom"));
  }
  keep_likely_entry(data, format, request.world);

  std::mutex mutex;
  std::optional<Explanation> found;
  WorldNames names;
  std::size_t matches = 0;
  std::string lp;
  const auto explain_world = [&](const Record& record, std::size_t i) {
    const SolverOptions& limits = request.inference.options.solver;
    const Watch watch(limits.time_limit, limits.interruption);
    if (!request.lp_path.empty()) lp = lp_text(*model.model, record.worlds()[i]);
    found = Explainer(model, narrowed, record, i).run();
  };
  const auto visit_worlds = [&](const Record& record) {
    for (std::size_t i = 0; i < record.worlds().size(); ++i) {
      const std::string& name = names[{record.index, i}] = record.worlds()[i].name;
      const bool is_whole_entry = record.worlds().size() == 1 && record.piece.id == request.world;
      if (!request.world.empty() && name != request.world && !is_whole_entry) continue;
      if (++matches == 1) explain_world(record, i);
    }
  };
  const auto visit_document = [&](const Record& record) {
    const std::string& name = names[{record.index, 0}] = record.piece.id;
    if ((!request.world.empty() && name != request.world) || ++matches > 1) return;
    const PlacedArc placed =
        ArcPlacer(model.program(), record).place(parse_arc(request.arc, record.document()));
    if (placed.obstacle == Obstacle::none) narrowed.atom = placed.atom.text();
    explain_world(record, placed.world);
    if (placed.obstacle == Obstacle::none) return;
    found->asked = {.text = request.arc, .is_true = false};
    found->obstacle = placed.obstacle;
  };
  const auto visit = [&](const Record& record) {
    const std::scoped_lock lock(mutex);
    request.arc.empty() ? visit_worlds(record) : visit_document(record);
  };
  for_each_answer(model, narrowed.inference, LabelUse::inference, visit, listener);
  if (matches != 1) refuse_world(request, matches, names);
  if (!request.lp_path.empty()) write_file(request.lp_path, lp);
  return std::move(*found);
}

}  // namespace kumiko
