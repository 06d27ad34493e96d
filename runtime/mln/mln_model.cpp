#include "runtime/mln/mln_model.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <set>

#include "formulas/alchemy/weight_expression.h"
#include "formulas/read_source.h"
#include "runtime/data/source.h"
#include "runtime/formats/registry.h"
#include "runtime/mln/problem.h"

namespace kumiko {
namespace {

// A learned model's second line has the fingerprints of its training worlds after this.
constexpr std::string_view kTrainedOn = "// trained on:";
constexpr std::string_view kLearnedFile = "<learned>";

std::vector<Fingerprint> stated_fingerprints(std::string_view text) {
  take_line(text);
  std::string_view line = take_line(text);
  std::vector<Fingerprint> prints;
  if (!line.starts_with(kTrainedOn)) return prints;
  line.remove_prefix(kTrainedOn.size());
  for (Fingerprint print; line.starts_with(' '); prints.push_back(print)) {
    const auto [end, error] = std::from_chars(line.begin() + 1, line.end(), print.content, 16);
    if (error != std::errc()) break;
    line = {end, line.end()};
  }
  return prints;
}

std::vector<DocumentPiece> worlds_of(const Data& data) {
  std::vector<DocumentPiece> worlds;
  Source source(data, db_format());
  for (Entry entry; source.next(entry);) worlds.push_back(std::move(entry.piece));
  // Without evidence there is still the world of the model's own constants.
  if (worlds.empty() && data.files.empty()) worlds.push_back({.id = "1"});
  if (worlds.empty()) throw InputError(Code::no_data, "the data holds no worlds");
  return worlds;
}

// A file with labels may later be scored alone, or together with other files.
std::vector<Fingerprint> fingerprints_of_labelled_parts(const MlnProblem& problem) {
  std::vector<Fingerprint> labelled;
  for (const DocumentPiece& world : problem.worlds()) {
    const std::vector<Fingerprint> parts = db_format().fingerprints_of_parts(world);
    const std::vector<db::Listings>& predicates = problem.evidence_of(world).predicates;
    std::set<std::uint32_t> files;
    for (PredicateId id = 0; id < predicates.size() && !parts.empty(); ++id) {
      if (!problem.query().asks_about(id)) continue;
      for (const db::Listing& label : predicates[id].rows) files.insert(label.location.file);
    }
    for (const std::uint32_t file : files) labelled.push_back(parts[file]);
  }
  return labelled;
}

void refuse_other_options(const ModelRequest& request) {
  const NamedValues& options = request.settings.options;
  const std::initializer_list<std::pair<std::string, bool>> given{
      {"weights", !request.weights.empty()},
      {"global", !request.globals.empty()},
      {"without", !request.without.empty()},
      {"given", !request.settings.given.empty()},
      {options.empty() ? "" : options.begin()->first, !options.empty()}};
  for (const auto& [name, is_given] : given) {
    if (is_given) throw UsageError(option(name) + " does not apply to a .mln model");
  }
}

class MlnFrontEnd : public FrontEnd {
 public:
  explicit MlnFrontEnd(std::shared_ptr<const ModelRequest> request,
                       std::unique_ptr<const MlnProblem> problem = nullptr)
      : request_(std::move(request)), problem_(std::move(problem)) {}

  [[nodiscard]] const MlnProblem& problem() const {
    if (!problem_) throw std::logic_error("a .mln model is used before it is translated");
    return *problem_;
  }

  [[nodiscard]] LoadedModel translate(const LoadedModel& model, Data& data, Use use,
                                      const Listener& listener) const override {
    refuse_other_format(data, db_format());
    std::shared_ptr<const ModelRequest> request = present_request(model);
    auto problem =
        std::make_unique<MlnProblem>(*request, worlds_of(data), data.encoding, use, listener);
    if (problem->query_texts() != request->mln.queries) {  // A file may be a pipe, or may move.
      auto with_texts = std::make_shared<ModelRequest>(*request);
      with_texts->mln.queries = problem->query_texts();
      request = std::move(with_texts);
    }
    data = {.format = &db_format(), .pieces = problem->worlds()};
    LoadedModel translated{.model = problem->take_model(),
                           .format = &db_format(),
                           .trained = problem->source().has_weights(),
                           .history = model.history,
                           .trained_on = model.trained_on,
                           .paths = model.paths};
    translated.trained |= model.trained;
    if (use.aim == Aim::training)
      translated.trained_on.add(fingerprints_of_labelled_parts(*problem));
    translated.front_end = std::make_shared<MlnFrontEnd>(request, std::move(problem));
    return translated;
  }

  [[nodiscard]] std::string text(const LoadedModel& model) const override {
    const bool is_one_file = request_->files.size() == 1 && request_->erased.empty() &&
                             problem().source().sources.files.size() == 1;
    if (is_one_file && !is_learning()) return request_->contents.at(request_->files[0]);
    const std::vector<mln::Translation::Template> none;
    std::string text = mln::weighted_text(
        problem().source(), is_learning() ? problem_->translation().templates : none,
        model.program(), [&](WeightId weight, Tuple arguments) {
          return model.model->weights.get(weight, arguments).value_or(0);
        });
    if (model.trained_on.all().empty()) return text;
    std::string line(kTrainedOn);
    for (const Fingerprint& print : model.trained_on.all()) {
      line += fmt::format(" {:016x}", print.content);
    }
    return text.insert(text.find('\n') + 1, line + '\n');
  }

  [[nodiscard]] std::vector<WeightedFormula> weights(const LoadedModel& model) const override {
    const std::shared_ptr<const ModelRequest> request = present_request(model);
    const mln::Mln source = mln::read_mln(request->files, mln::dialect_named(request->mln.dialect),
                                          {}, request->contents);
    std::vector<WeightedFormula> formulas;
    for (const mln::Sentence& sentence : source.sentences) {
      if (sentence.hard || sentence.is_implied || sentence.weight_variable) continue;
      if (sentence.lacks_weight()) continue;
      WeightedFormula& formula = formulas.emplace_back();
      try {
        formula = {mln::weight_of(sentence, source),
                   std::string(source.sources.text(sentence.body))};
      } catch (const mln::Fault& fault) {
        throw InputError(source.sources.diagnose(fault.location, Severity::error, Code::bad_formula,
                                                 fault.message));
      }
      sentence.formula.walk([&](const mln::Node& node) {
        if (source.find(node.text)) formula.predicates.emplace_back(node.text);
      });
    }
    return formulas;
  }

  [[nodiscard]] const MlnSettings& settings() const override { return request_->mln; }

  [[nodiscard]] bool is_for(const Data& data, Use use) const override {
    return problem_ && data.pieces.data() == problem_->worlds().data() &&
           problem_->use().aim == use.aim && (problem_->use().is_inspected || !use.is_inspected);
  }

  [[nodiscard]] Summary summary() const override {
    const mln::Mln& source = problem().source();
    Summary summary{std::string(name_of(source.dialect))};
    for (const mln::Sentence& sentence : source.sentences) {
      summary.formulas += sentence.is_implied ? 0 : 1;
      summary.without_weight += sentence.lacks_weight() ? 1 : 0;
    }
    constexpr std::array kWorlds{"closed", "partly open", "open"};
    for (PredicateId id = 0; id < source.declarations.size(); ++id) {
      const auto unlisted = static_cast<std::size_t>(problem_->situation().predicates[id].unlisted);
      summary.predicates.push_back({source.declarations[id].name, kWorlds.at(unlisted)});
      for (const db::Evidence& world : problem_->evidence()) {
        summary.predicates.back().listed_atoms += world.predicates[id].rows.size();
      }
    }
    return summary;
  }

  [[nodiscard]] std::string spell(TypeId type, Value constant) const override {
    return problem().source().domains[type].spelling(constant);
  }
  [[nodiscard]] std::string spell_atom(PredicateId predicate, Tuple arguments) const override {
    return problem().source().spell(predicate, arguments);
  }
  [[nodiscard]] bool is_violation(FactorId factor) const override {
    return problem().translation().violations.contains(factor);
  }

 private:
  [[nodiscard]] bool is_learning() const {
    return problem_ && problem_->use().aim == Aim::training;
  }

  // A model that has learned goes on as the file that it would write. So it does just the same
  // with other evidence as that file will, whatever new constants the evidence has.
  [[nodiscard]] std::shared_ptr<const ModelRequest> present_request(
      const LoadedModel& model) const {
    if (!is_learning()) return request_;
    const std::string name(kLearnedFile);
    return std::make_shared<ModelRequest>(
        ModelRequest{.files = {name}, .contents = {{name, text(model)}}, .mln = request_->mln});
  }

  std::shared_ptr<const ModelRequest> request_;  // With the text of each of its files.
  std::unique_ptr<const MlnProblem> problem_;
};

}  // namespace

LoadedModel open_mln(const ModelRequest& request) {
  refuse_other_options(request);
  const auto held = std::make_shared<ModelRequest>(request);
  LoadedModel model{.model = std::make_unique<Model>(Program{.training = mln::training_defaults()}),
                    .format = &db_format(),
                    .paths = request.files};
  for (const std::string& path : request.files) {
    const auto [file, is_new] = held->contents.try_emplace(path);
    if (is_new) file->second = read_source(path, mln::kMaxModelBytes).text;
    model.trained_on.add(stated_fingerprints(file->second));
  }
  model.trained = !model.trained_on.all().empty();
  model.front_end = std::make_shared<MlnFrontEnd>(held);
  return model;
}

void add_learned_constants(const LoadedModel& model, World& world) {
  const auto& members = problem_of(model).translation().members;
  std::set<TypeId> types;
  for (const Weight& weight : model.program().weights) {
    types.insert(weight.types.begin(), weight.types.end());
  }
  for (const TypeId type : types) {
    if (!is_symbolic(type) || type >= members.size()) continue;
    for (std::size_t i = 0; i < model.model->vocabulary[type].size(); ++i) {
      world[members[type]].atoms.add({static_cast<Value>(i)});
    }
  }
  world.finish();
}

const MlnProblem& problem_of(const LoadedModel& model) {
  return dynamic_cast<const MlnFrontEnd&>(*model.front_end).problem();
}

}  // namespace kumiko
