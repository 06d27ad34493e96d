// The targets for formulas, queries, experiments, plain atoms and trained models.

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "corpus_io/fields.h"
#include "engine/model_file/bytes.h"
#include "engine/model_file/sections.h"
#include "formulas/alchemy/mln.h"
#include "runtime/data/data_format.h"
#include "runtime/data/fitted_model.h"
#include "runtime/find_data.h"
#include "runtime/formats/registry.h"
#include "runtime/load_model.h"
#include "runtime/model/weights_text.h"
#include "tests/fuzz/targets.h"
#include "workbench/audit/audit.h"
#include "workbench/experiment/experiment_file.h"
#include "workbench/explain.h"
#include "workbench/script/run_script.h"
#include "workbench/train.h"

namespace kumiko::fuzz {
namespace {

// A large grounding is slow by right, so only what is this small is solved.
constexpr std::size_t kMostVariables = 6;
constexpr std::size_t kMostConstants = 8;
const InferenceOptions kBrief{.solver = {.work_limit = 1e6}};
const TrainingOptions kOneEpoch{.epochs = 1, .inference = kBrief};

constexpr char kPartMark = '\f';  // Between the files of an input that holds several.

constexpr std::string_view kTagger = R"(
type Field: Amount, Unit, Food, Note;
predicate word: Int x Word;
predicate score: Int x Field x Double;
predicate number: Int;
predicate known: Word x Field;
predicate field: Int x Field;
global: known;
hidden: field;
weight bias: Double;
weight pair: Field x Field -> Double-;
domain field(i,f) if word(i,_);
factor: if word(i,w) add [field(i,f)] * w_word(w,f);
factor: if word(i,w) & known(w,f) & !number(i) add [field(i,f)] * bias;
factor: if score(i,f,s) add [field(i,f)] * s * w_score(i,s);
factor: if word(i,_) & word(i+1,_) add [field(i,f) & field(i+1,g)] * pair(f,g);
factor: if word(i,_): |f: field(i,f)| == 1;
)";
constexpr std::string_view kLine =
    ">> a\n>word\n0 two\n1 cups\n>number\n0\n>score\n1 Unit 0.5\n>field\n0 Amount\n1 Unit\n";

constexpr std::string_view kWard = R"(
shift = {Early, Late}
Works(nurse, shift!)
Tired(nurse)
Age(nurse, years)
nurse mentor(nurse)
1.5 Works(n, Late) ^ Age(n, y) ^ y > 30 => Tired(n)
-0.5 Tired(mentor(n))
)";
constexpr std::string_view kNurses =
    "Age(Ann, 40)\nAge(Bo, 25)\nAnn = mentor(Bo)\nBo = mentor(Ann)\n";

void refuse_outside_includes(std::string_view text) {
  if (contains(text, "\"/") || contains(text, "'/") || contains(text, "../")) {
    throw UsageError("a fuzzed file may not name one in another folder");
  }
}

bool is_small(const Model& model) {
  const Program& program = model.program;
  const auto are_small = [](const auto& statements) {
    return std::ranges::all_of(statements, [](const Statement& statement) {
      return statement.variables.size() <= kMostVariables;
    });
  };
  for (TypeId type = kDoubleType + 1; type < program.types.size(); ++type) {
    if (model.vocabulary[type].size() > kMostConstants) return false;
  }
  return are_small(program.factors) && are_small(program.domains) && are_small(program.stages) &&
         std::ranges::all_of(program.defines, are_small, &Stratum::rules);
}

std::optional<Value> some_value(const Program& program, TypeId type, std::size_t pick,
                                World& world) {
  if (type == kIntType) return pick;
  if (type == kDoubleType) return from_real(0.5 + static_cast<double>(pick));
  const std::vector<std::string>& named = program.types[type].constants;
  return world.constant(type, named.empty() ? std::to_string(pick) : named[pick % named.size()]);
}

// Three atoms of each predicate that data can give.
World tiny_world(Model& model) {
  const Program& program = model.program;
  World world(program, model.vocabulary);
  for (PredicateId id = 0; id < program.predicates.size(); ++id) {
    const Predicate& predicate = program.predicates[id];
    using enum PredicateKind;
    if (predicate.kind != observed && predicate.kind != label && predicate.kind != hidden) continue;
    world[id].listed = true;
    for (std::size_t row = 0; row < 3; ++row) {
      std::vector<Value> atom;
      for (const TypeId type : predicate.types) {
        if (const auto value = some_value(program, type, (row + atom.size()) % 3, world)) {
          atom.push_back(*value);
        }
      }
      if (atom.size() == predicate.types.size()) world[id].atoms.add(atom);
    }
  }
  world.move_constants_to(model.vocabulary);
  return world;
}

void train_and_solve(const LoadedModel& loaded) {
  Model& model = *loaded.model;
  if (!is_small(model)) return;
  const World world = tiny_world(model);
  Answer answer;
  Inference(model, kBrief).solve(world, answer);
  if (model.program.weights.empty()) return;
  train(model, {world}, kOneEpoch);
  Inference(model, kBrief).solve(world, answer);
}

void formulas(std::string_view input) {
  refuse_outside_includes(input);
  const LoadedModel model = model_of(std::string(input), "atoms");
  warn_about_formulas(model, {});
  train_and_solve(model);
}

Inputs formula_seeds() {
  return {project_files("models/pas", "signature.pml").at(0),
          project_files("examples/recipes", "local.pml").at(0),
          project_files("examples/python", "roles.pml").at(0)};
}

// Only checked: a script that runs writes files wherever it likes.
void script(std::string_view input) {
  refuse_outside_includes(input);
  scratch_file("part.pml", kTagger);
  run_script({.path = scratch_file("script.pml", input),
              .arguments = {"part.pml", "3", "true"},
              .check_only = true});
}

void use_mln(const ModelRequest& request, const std::string& evidence) {
  const Data data = find_data({.paths = {evidence}});
  LoadedModel model = open_model(request, data.format);
  {
    const FittedModel fitted(model, data, {}, {});
    const auto is_few = [](const Type& type) { return type.constants.size() <= kMostConstants; };
    if (!std::ranges::all_of(fitted.model().program().types, is_few)) return;
    if (!is_small(*fitted.model().model)) return;
    infer(fitted.model(), {.data = fitted.data(), .options = kBrief}, {.path = kNowhere});
  }
  train_model(model, {.data = data, .options = kOneEpoch, .chosen = {"learner", "epochs"}});
  const std::string learned = model_bytes(model);
  try {
    (void)mln::read_mln({scratch_file("learned.mln", learned)}, std::nullopt);
  } catch (const InputError& error) {
    throw std::logic_error("a learned model does not read back:\n" + learned + error.what());
  }
  (void)test_model(model, {.data = data, .options = kBrief});
  (void)audit({request, data});
}

// Evidence may follow the model. Every predicate that is not starred is asked for.
void alchemy(std::string_view input) {
  refuse_outside_includes(input);
  ModelRequest request{.files = {scratch_file("model.mln", take_until(input, kPartMark))}};
  for (const mln::Declaration& declared : mln::read_mln(request.files, {}).declarations) {
    if (declared.starred || declared.is_function) continue;
    request.mln.queries.push_back(declared.name);
  }
  use_mln(request, scratch_file("evidence.db", input));
}

// Evidence, then a query.
void evidence(std::string_view input) {
  const std::string path = scratch_file("ward.db", take_until(input, kPartMark));
  use_mln({.files = {scratch_file("ward.mln", kWard)},
           .mln = {.queries = {scratch_file("query.db", input)}}},
          path);
}

void plain_atoms(std::string_view input) {
  static const LoadedModel model = model_of(std::string(kTagger), "atoms");
  const InferRequest request{.data = find_data({.paths = {scratch_file("data.atoms", input)}}),
                             .options = kBrief};
  for (const char* format : {"atoms", "jsonl", "text"}) {
    infer(model, request, {.path = kNowhere, .format = format});
  }
  (void)test_model(model, request);
}

LoadedModel tagger_with(std::string_view weights, std::string_view globals) {
  return load_model({.files = {scratch_file("tagger.pml", kTagger)},
                     .weights = scratch_file("weights.txt", weights),
                     .globals = {scratch_file("global.atoms", globals)}},
                    &atoms_format());
}

// Text weights, global atoms, then the value of --atom.
void rows(std::string_view input) {
  const std::string_view weights = take_until(input, kPartMark);
  const LoadedModel model = tagger_with(weights, take_until(input, kPartMark));
  (void)weights_as_text(*model.model, {.order = atoms::WeightOrder::size});
  const Data data = find_data({.paths = {scratch_file("line.atoms", kLine)}});
  (void)explain(model,
                {.inference = {.data = data, .options = kBrief}, .atom = std::string(input)});
}

// The value of --query, for each of the two languages.
void query(std::string_view input) {
  refuse_outside_includes(input);
  const bool is_mln = take_line(input) == "mln";
  const ModelRequest request{
      .files = {is_mln ? scratch_file("ward.mln", kWard) : scratch_file("tagger.pml", kTagger)},
      .mln = {.queries = {std::string(input)}}};
  const Data data = find_data(
      {.paths = {is_mln ? scratch_file("ward.db", kNurses) : scratch_file("line.atoms", kLine)}});
  const LoadedModel model = open_model(request, data.format);
  const FittedModel fitted(model, data, {}, {});
  if (!is_small(*fitted.model().model)) return;
  InferenceOptions options = kBrief;
  options.marginals = true;
  infer(fitted.model(), {.data = fitted.data(), .options = options},
        {.path = kNowhere, .format = "jsonl"});
}

// Only read: an experiment that runs trains for as long as it likes.
void experiment(std::string_view input) {
  refuse_outside_includes(input);
  for (const char* name : {"train.atoms", "test.atoms"}) scratch_file(name, kLine);
  for (const char* name : {"local.pml", "global.pml"}) scratch_file(name, kTagger);
  const Section file = read_sections(std::string(input), scratch_file("experiment.toml", input));
  (void)read_experiment(file, {.format = names_its_data(file) ? "" : "knp"});
}

Inputs experiment_seeds() {
  Inputs seeds = project_files("models/experiments", ".toml");
  seeds.push_back(project_files("examples/recipes", ".toml").at(0));
  return seeds;
}

// The input is the body of the file. A changed header would only ever fail its checksum.
void trained_model(std::string_view body) {
  refuse_outside_includes(body);
  model_file::Writer file{std::string(model_file::kMagic)};
  file.fixed(model_file::kFormatVersion);
  file.fixed(body.size());
  file.fixed(XXH3_64bits(body.data(), body.size()));
  file.bytes += body;
  const LoadedModel model =
      load_model({.files = {"m.kumiko"}, .contents = {{"m.kumiko", file.bytes}}}, nullptr);
  (void)weights_as_text(*model.model);
  (void)model_bytes(model);
  train_and_solve(model);
}

Inputs trained_model_seeds() {
  const auto body_of = [](const LoadedModel& model) {
    // Without sections, the body is one byte.
    return model_bytes(model).substr(model_file::pack({}).size() - 1);
  };
  const LoadedModel tagger =
      tagger_with(">w_word\ncups Unit 2\n>bias\n1\n>w_score\n1 0.5 3\n>pair\nUnit Food -1\n",
                  ">known\ntwo Amount\n");
  LoadedModel small = model_of("hidden:p;factor a:if q(i,s) add[p(i)]*w(s,i);", "atoms");
  train_and_solve(small);
  small.history["format"] = "atoms";
  small.sections.push_back({"notes", 1, "text"});
  small.without.emplace_back("a");
  return {body_of(tagger), body_of(small)};
}

}  // namespace

std::vector<Target> formula_targets() {
  return {{"pml", formulas, "pml", formula_seeds},
          {"script", script, "script"},
          {"mln", alchemy, "mln"},
          {"db", evidence, "mln"},
          {"atoms", plain_atoms, "atoms"},
          {"weights", rows, "atoms"},
          {"query", query, "pml"},
          {"experiment", experiment, "experiment", experiment_seeds},
          {"model", trained_model, "atoms", trained_model_seeds}};
}

}  // namespace kumiko::fuzz
