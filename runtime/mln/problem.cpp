#include "runtime/mln/problem.h"

#include <fmt/ranges.h>
#include <sys/stat.h>

#include <utility>

#include "base/input_file.h"
#include "formulas/alchemy/new_constants.h"
#include "runtime/model/formula_queries.h"

namespace kumiko {
namespace {

using db::Truth;
using mln::Dialect;
using mln::Goal;
using Unlisted = mln::Knowledge::Unlisted;

bool names_file(const std::string& query, const mln::Mln& model) {
  if (model.find(query) || query.find('\n') != std::string::npos) return false;
  struct stat status {};
  if (stat(query.c_str(), &status) == 0) return true;
  if (model.find(query.substr(0, query.find_first_of("/,")))) return false;
  return query.find('(') == std::string::npos && query.find_first_of("./") != std::string::npos;
}

// A list of names and atoms has no connective.
bool is_formula(const std::string& query) {
  struct stat status {};
  if (query.find('\n') != std::string::npos || stat(query.c_str(), &status) == 0) return false;
  bool is_quoted = false;
  for (std::string_view rest = query; !rest.empty(); rest.remove_prefix(1)) {
    is_quoted ^= rest[0] == '"';
    for (const std::string_view mark : {"^", " v ", "=>", "!", "EXIST ", "FORALL "}) {
      if (!is_quoted && rest.starts_with(mark)) return true;
    }
  }
  return false;
}

void refuse_free_variables(const mln::Node& node, const mln::Mln& model,
                           std::vector<std::string_view> bound) {
  if (model.is_variable(node) && !model.find(node.text) &&
      std::ranges::count(bound, node.text) == 0) {
    throw InputError(model.sources.diagnose(node.location, Severity::error, Code::unbound_variable,
                                            std::string(kFreeQueryVariable)));
  }
  const bool binds = node.kind == mln::Node::Kind::quantifier;
  for (const mln::Node& child : node.children) {
    if (binds && &child != &node.children.back()) {
      child.walk([&](const mln::Node& name) { bound.push_back(name.text); });
    } else {
      refuse_free_variables(child, model, bound);
    }
  }
}

// Without a query the model may be RockIt's, where such a name is a variable.
void warn_of_capitals(const mln::Mln& model, const Listener& listener) {
  const mln::Node* found = nullptr;
  for (const mln::Sentence& sentence : model.sentences) {
    sentence.formula.walk([&](const mln::Node& node) {
      if (found == nullptr && node.kind == mln::Node::Kind::call) {
        found = node.part(mln::Node::Kind::capitalised);
      }
    });
  }
  if (found == nullptr) return;
  listener.message(model.sources.diagnose(found->location, Severity::note, Code::remark,
                                          "read as a constant, as in Tuffy; with " +
                                              option("dialect", "rockit") +
                                              ", any bare name is a variable"));
}

void refuse_unlabelled(const db::Evidence& evidence, const db::WorldText& text) {
  for (const db::Listings& listings : evidence.predicates) {
    for (const db::Listing& listing : listings.rows) {
      if (listing.truth <= Truth::yes || listing.truth == Truth::fuzzy) continue;
      throw InputError(text.diagnose(listing.location, Severity::error, Code::bad_data,
                                     "labelled data needs each atom to be true or false"));
    }
  }
}

mln::Mln read_model(const ModelRequest& request, const std::vector<db::WorldText>& worlds,
                    Aim aim) {
  const std::optional<Dialect> dialect = mln::dialect_named(request.mln.dialect);
  if (!dialect && !request.mln.dialect.empty()) {
    throw UsageError(fmt::format("{} is one of {}, not '{}'", option("dialect"),
                                 fmt::join(mln::kDialectNames, ", "), request.mln.dialect));
  }
  std::vector<const SourceFile*> evidence;
  for (const db::WorldText& world : worlds) {
    for (const SourceFile& file : world.files()) evidence.push_back(&file);
  }
  mln::Mln model = mln::read_mln(request.files, dialect, evidence, request.contents);
  std::vector<std::string> formulas;
  std::ranges::copy_if(request.mln.queries, std::back_inserter(formulas), is_formula);
  if (!formulas.empty() && aim == Aim::inference) {
    // The model's own files tell the dialect.
    ModelRequest with_queries{.files = request.files, .contents = request.contents};
    with_queries.contents[with_queries.files.emplace_back(kQueryFile)] = queries_as_mln(formulas);
    std::string reason = std::move(model.dialect_reason);
    model = mln::read_mln(with_queries.files, model.dialect, evidence, with_queries.contents);
    model.dialect_reason = std::move(reason);
  }
  model.erase(request.erased);
  return model;
}

Goal goal_of(Aim aim) {
  if (aim <= Aim::checking) return Goal::checking;
  if (aim == Aim::training) return Goal::training;
  return aim == Aim::auditing ? Goal::auditing : Goal::inference;
}

}  // namespace

MlnProblem::MlnProblem(const ModelRequest& request, std::vector<DocumentPiece> worlds,
                       const std::string& encoding, Use use, const Listener& listener)
    : use_(use), worlds_(std::move(worlds)), situation_{.goal = goal_of(use.aim)} {
  const MlnSettings& settings = request.mln;
  std::vector<db::WorldText> texts;
  for (const DocumentPiece& world : worlds_) {
    world_at_.emplace(Place(world.id, world.file, world.first_line), texts.size());
    texts.emplace_back(world);
  }
  source_ = read_model(request, texts, use.aim);
  query_ = db::Query(source_);
  listener.inform(fmt::format("dialect {}, {}", name_of(source_.dialect), source_.dialect_reason));
  for (const mln::Domain& domain : source_.domains) own_constants_.push_back(domain.size());

  // Without its labels, a world is just what it would be if their lines were not in the file.
  const bool hides_labels = use.aim == Aim::scoring || (settings.hide_labels && !reads_labels());
  std::vector<bool> passed_over(source_.declarations.size());
  if (hides_labels) {
    read_query(settings, encoding);
    query_.warnings.clear();  // They are of constants that the evidence may yet bring.
    for (PredicateId id = 0; id < passed_over.size(); ++id) passed_over[id] = query_.asks_about(id);
  }
  read_worlds(texts, passed_over, listener);
  texts.clear();
  if (!hides_labels) read_query(settings, encoding);
  query_.finish(source_);
  if (situation_.goal != Goal::checking) {
    if (query_.is_empty()) {
      throw UsageError(fmt::format("{} must name the predicates to {}", option("query"),
                                   use.aim == Aim::training ? "learn" : "infer"));
    }
    if (settings.dialect.empty() && settings.queries.empty() && source_.dialect == Dialect::tuffy) {
      warn_of_capitals(source_, listener);
    }
  }
  for (const Diagnostic& warning : query_.warnings) listener.message(warning);
  const bool has_scores = situation_.goal == Goal::inference || situation_.goal == Goal::training;
  if (!source_.probabilities.empty() && has_scores) fit_probabilities();
  find_situation(settings);
  translation_ = mln::translate(source_, situation_);
  make_model();
}

const db::Evidence& MlnProblem::evidence_of(const DocumentPiece& world) const {
  const auto found = world_at_.find({world.id, world.file, world.first_line});
  if (found == world_at_.end())
    throw std::logic_error("a .mln model was translated for other data");
  return evidence_[found->second];
}

void MlnProblem::read_worlds(const std::vector<db::WorldText>& texts,
                             const std::vector<bool>& passed_over, const Listener& listener) {
  for (const db::WorldText& text : texts) {
    const db::Evidence& world =
        evidence_.emplace_back(db::read_evidence(text, passed_over, source_));
    for (const Diagnostic& warning : world.warnings) listener.message(warning);
    if (reads_labels()) refuse_unlabelled(world, text);
  }
  mln::add_new_constants(source_, [&](PredicateId id, std::size_t argument) {
    std::vector<Value> column;
    for (const db::Evidence& world : evidence_) {
      const db::Listings& listings = world.predicates[id];
      for (std::size_t row = 0; row < listings.rows.size(); ++row) {
        if (listings.rows[row].truth == Truth::no) continue;
        column.push_back(listings.arguments.rows()[row][argument]);
      }
    }
    return column;
  });
}

void MlnProblem::read_query(const MlnSettings& settings, const std::string& encoding) {
  bool has_list = false;
  for (const std::string& query : settings.queries) {
    if (is_formula(query)) {
      query_texts_.push_back(query);
      continue;
    }
    has_list = true;
    const bool is_file = names_file(query, source_);
    query_texts_.push_back(is_file ? read_text(query, encoding) + '\n' : query);
    query_.add({is_file ? query : "<query>", query_texts_.back()}, source_);
  }
  for (const mln::Sentence& sentence : source_.sentences) {
    if (source_.sources.files[sentence.location.file].name != kQueryFile) continue;
    refuse_free_variables(sentence.formula, source_, {});
    // Without a list, the formulas name the predicates whose atoms are unknown.
    sentence.formula.walk([&](const mln::Node& node) {
      const std::optional<PredicateId> id = source_.find(node.text);
      if (!id || source_.declarations[*id].starred || source_.declarations[*id].is_function) return;
      if (!has_list || node.text == kQueryPredicate) query_.add_whole(*id);
    });
  }
  if (has_list || closes_by_evidence(source_.dialect)) return;
  for (PredicateId id = 0; id < source_.declarations.size(); ++id) {
    const mln::Declaration& declaration = source_.declarations[id];
    if (declaration.starred || declaration.is_function || declaration.is_fuzzy) continue;
    query_.add_whole(id);
  }
}

bool MlnProblem::has_truth(PredicateId id, Truth truth) const {
  return std::ranges::any_of(
      evidence_, [&](const db::Evidence& world) { return world.predicates[id].has(truth); });
}

mln::Knowledge MlnProblem::knowledge_of(PredicateId id) const {
  const mln::Declaration& declaration = source_.declarations[id];
  if (declaration.is_fuzzy && has_truth(id, Truth::fuzzy)) {
    return {.unlisted = Unlisted::closed, .has_degrees = true};
  }
  if (opens_only_query()) return {query_.asks_about(id) ? Unlisted::open : Unlisted::closed};
  const bool is_listed = std::ranges::any_of(
      evidence_, [&](const db::Evidence& world) { return !world.predicates[id].rows.empty(); });
  const bool is_open_by_dialect =
      !declaration.starred && !declaration.is_function &&
      (!closes_by_evidence(source_.dialect) || (!is_listed && !query_.asks_about(id)));
  return {.unlisted = query_.is_whole(id) || is_open_by_dialect ? Unlisted::open : Unlisted::closed,
          .has_true = has_truth(id, Truth::yes),
          .has_false = has_truth(id, Truth::no),
          .has_soft = has_truth(id, Truth::soft)};
}

void MlnProblem::find_situation(const MlnSettings& settings) {
  const bool is_outline = use_.aim == Aim::outline;
  situation_.several_worlds = evidence_.size() > 1;
  situation_.learns = use_.aim == Aim::training || (is_outline && !source_.has_weights());
  situation_.merges = !use_.is_inspected && !is_outline;
  for (PredicateId id = 0; id < source_.declarations.size(); ++id) {
    situation_.predicates.push_back(knowledge_of(id));
  }
  const auto set = [&](const std::vector<std::string>& names, Unlisted unlisted) {
    for (const std::string& name : names) {
      const std::optional<PredicateId> id = source_.find(name.substr(0, name.find('/')));
      if (!id) throw UsageError(source_.undeclared(name));
      if (query_.is_whole(*id) || source_.declarations[*id].is_function) {
        throw UsageError(fmt::format("{} and {} are for predicates outside the query, not {}",
                                     option("open"), option("closed"), name));
      }
      if (!opens_only_query()) situation_.predicates[*id].unlisted = unlisted;
    }
  };
  set(settings.open, Unlisted::open);
  set(settings.closed, Unlisted::closed);
  for (PredicateId id = 0; id < source_.declarations.size(); ++id) {
    mln::Knowledge& knowledge = situation_.predicates[id];
    if (knowledge.has_degrees &&
        (query_.asks_about(id) || knowledge.unlisted != Unlisted::closed)) {
      throw UsageError(source_.declarations[id].name +
                       " has degrees of truth, so it cannot be open or queried");
    }
    const bool is_scoped = source_.has_rule(mln::Sentence::Role::scopes, id) &&
                           (!opens_only_query() || query_.asks_about(id));
    const bool has_unknown =
        query_.asks_about(id) || knowledge.has_soft || has_truth(id, Truth::unknown);
    if (is_scoped || (knowledge.unlisted == Unlisted::closed && has_unknown)) {
      knowledge.unlisted = Unlisted::partly_open;
    }
  }
}

void MlnProblem::make_model() {
  for (const mln::Translation::Constants& table : translation_.tables) {
    translation_.program.predicates[table.predicate].kind = PredicateKind::global;
  }
  model_ = std::make_unique<Model>(std::move(translation_.program));
  for (const mln::Translation::Constants& table : std::exchange(translation_.tables, {})) {
    std::ranges::copy(table.cells, model_->globals[table.predicate].atoms.extend(table.rows));
    model_->globals[table.predicate].listed = true;
  }
  model_->globals.finish();
  for (const mln::Translation::WeightValue& one : std::exchange(translation_.weights, {})) {
    model_->weights.set(one.weight, one.arguments, one.value);
  }
}

}  // namespace kumiko
