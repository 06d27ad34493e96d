// The passes in order. A statement with a mistake is left out of the later passes, so that one
// mistake gives one message.

#include "formulas/compile.h"

#include <utility>

#include "formulas/checking/commands.h"
#include "formulas/checking/expressions.h"
#include "formulas/checking/lookups.h"
#include "formulas/checking/safety.h"
#include "formulas/checking/statements.h"
#include "formulas/checking/strata.h"
#include "formulas/checking/typing.h"
#include "formulas/parsing/constants.h"
#include "formulas/walk.h"

namespace kumiko {
namespace {

using namespace pml;

bool mentions_any(const Node& statement, const NameSet& names) {
  bool found = false;
  if (!names.empty()) {
    statement.walk([&](const Node& node) {
      const bool is_name =
          node.may_name_a_predicate_or_weight() || node.kind == Node::Kind::capitalised;
      found = found || (is_name && names.contains(node.text));
    });
  }
  return found;
}

class Compiler {
 public:
  Compiler(Program& program, const Reading& reading, const CompileOptions& options,
           Diagnostics& errors)
      : program_(program),
        reading_(reading),
        errors_(errors),
        draft_(program, reading, options, errors),
        has_unknown_(std::ranges::any_of(program.predicates, &Predicate::is_unknown)) {}

  void run() {
    for (const Node& statement : reading_.statements) read(statement);
    read_commands(reading_, draft_);
    program_.removed.assign(reading_.removed.begin(), reading_.removed.end());
    std::ranges::sort(program_.removed);
    draft_.solver.solve(program_.types);
    draft_.signature.finish();
    check_all(program_.factors);
    check_all(program_.domains, /*is_stage=*/false);
    check_all(program_.stages, /*is_stage=*/true);
    check_all(defines_, /*is_stage=*/false);
    arrange_defines(program_, std::move(defines_), errors_);
  }

 private:
  template <class Pass>
  bool passes(const Pass& pass) {
    const std::size_t earlier = errors_.size();
    try {
      pass();
    } catch (const TooManyVariables&) {
      return false;
    }
    return errors_.size() == earlier;
  }

  void read(const Node& statement) {
    const std::string_view keyword = statement.text;
    if (keyword == "factor" || keyword == "gold") {
      add(statement, read_factor, program_.factors);
    } else if (keyword == "define") {
      add(statement, read_rule, defines_);
    } else if (keyword == "domain" || keyword == "stage") {
      add(statement, read_rule, keyword == "domain" ? program_.domains : program_.stages);
      if (keyword == "domain") draft_.has_domain.insert(statement.part(Node::Kind::call)->text);
    } else if (keyword == "weight") {
      draft_.signature.reach(statement);
    } else if (keyword == "world") {
      const std::string_view unit = statement.children[0].text;
      program_.world_unit = unit == "document"  ? WorldUnit::document
                            : unit == "passage" ? WorldUnit::passage
                                                : WorldUnit::sentence;
    } else if (keyword == "task") {
      read_task(statement.children[0]);
    } else if (keyword == "training") {
      for (std::size_t i = 0; i < statement.children.size(); i += 2) {
        const Node& name = statement.children[i];
        program_.training.push_back(
            {std::string(name.text), std::string(statement.children[i + 1].text), name.location});
      }
    }
  }

  void read_task(const Node& name) {
    if (!program_.task) program_.task = {"task", std::string(name.text), name.location};
    if (program_.task->value == name.text) return;
    errors_.add(name.location, Code::conflicting_declaration, "the task is '{}' at {}; keep one",
                program_.task->value, errors_.place(program_.task->location));
  }

  template <class Drafted>
  void add(const Node& statement, Drafted (*read)(const Node&, Draft&), std::vector<Drafted>& all) {
    if (mentions_any(statement, reading_.unsure)) return;
    Drafted drafted;
    if (passes([&] { drafted = read(statement, draft_); }) &&
        passes([&] { check_shape(drafted, statement); })) {
      all.push_back(std::move(drafted));
    }
  }

  [[nodiscard]] std::string suggest_unknown(std::string_view name, std::string_view advice) const {
    return errors_.suggest(
        name, names_of(program_.predicates, [](const Predicate& one) { return one.is_unknown(); }),
        advice);
  }

  void report_no_unknown_atom(const Factor& factor) {
    // With nothing hidden at all, every factor has this one fault.
    if (!has_unknown_ && (std::exchange(lacks_unknown_, true) || reading_.is_incomplete)) return;
    std::string suggestion;
    for_each_predicate_use(factor.formula, [&](const Formula& atom) {
      const Predicate& predicate = program_.predicates[atom.predicate];
      if (suggestion.empty() && !predicate.declared && !predicate.supplied) {
        suggestion = suggest_unknown(predicate.name, "");
      }
    });
    errors_.add(
        factor.formula.location, Code::bad_formula, "this formula has no hidden or latent atom{}",
        suggestion.empty() ? "; list what inference should decide after 'hidden:'" : suggestion);
  }

  void check_shape(const Factor& factor, const Node& /*statement*/) {
    if (!reads_unknown(program_, factor.formula)) report_no_unknown_atom(factor);
    const bool stands_alone = factor.kind == Factor::Kind::hard && factor.variables.empty() &&
                              factor.condition.kind == Formula::Kind::conjunction &&
                              factor.condition.operands.empty();
    refuse_acyclic(factor, stands_alone ? &factor.formula : nullptr);
  }

  void check_shape(const Rule& rule, const Node& statement) {
    const Predicate& predicate = program_.predicates[rule.predicate];
    if (statement.text != "define" && !predicate.is_unknown()) {
      errors_.add(statement.part(Node::Kind::call)->first_token(), Code::misplaced,
                  "only a hidden or latent predicate has a {}, and '{}' is neither{}",
                  statement.text, predicate.name,
                  suggest_unknown(predicate.name, "; list it after 'hidden:', or use 'define'"));
    }
    refuse_acyclic(rule, nullptr);
    for_each_formula(rule, [&](const Formula& formula) {
      if (formula.kind != Formula::Kind::undefined) return;
      errors_.add(formula.location, Code::misplaced,
                  "only a factor can test a weight; move this into one");
    });
  }

  template <class Drafted>
  void refuse_acyclic(const Drafted& drafted, const Formula* allowed) {
    for_each_formula(drafted, [&](const Formula& formula) {
      if (formula.kind != Formula::Kind::acyclic || &formula == allowed) return;
      errors_.add(formula.location, Code::misplaced,
                  "'acyclic' can only be a hard factor by itself; write 'factor: {} acyclic;'",
                  program_.predicates[formula.predicate].name);
    });
  }

  template <class Drafted, class... Flags>
  void check_all(std::vector<Drafted>& all, Flags... flags) {
    for (Drafted& drafted : all) {
      if (passes([&] { assign_types(drafted, draft_); }) && !lacks_unknown_) {
        check_safety(drafted, draft_, flags...);
      }
    }
  }

  Program& program_;
  const Reading& reading_;
  Diagnostics& errors_;
  Draft draft_;
  bool has_unknown_;
  bool lacks_unknown_ = false;  // A factor has shown that nothing is hidden.
  std::vector<Rule> defines_;
};

}  // namespace

Program Compilation::checked() && {
  if (!errors.empty()) throw InputError(std::move(errors));
  return std::move(program);
}

std::optional<StatedOption> find_stated_task(const Sources& sources) {
  for (std::uint32_t file = 0; file < sources.files.size(); ++file) {
    const std::string& text = sources.files[file].text;
    if (text.find("task") == std::string::npos) continue;
    const std::vector<Token> tokens = tokenize(text, file);
    int braces = 0;
    for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
      const Token& name = tokens[i + 2];
      braces += static_cast<int>(tokens[i].text == "{") - static_cast<int>(tokens[i].text == "}");
      if (braces == 0 && (i == 0 || tokens[i - 1].text == ";" || tokens[i - 1].text == "}") &&
          tokens[i].text == "task" && tokens[i + 1].text == ":" && name.kind == Token::Kind::name) {
        return StatedOption{"task", std::string(name.text), name.location};
      }
    }
  }
  return std::nullopt;
}

Compilation compile(Sources sources, const CompileOptions& options) {
  Program program{.sources = std::move(sources)};
  Diagnostics errors(program.sources);
  Reading reading = read_statements(program.sources, options.without, errors);
  replace_constants(reading, errors);
  replace_lookups(reading, program.sources, options.supplied, errors);
  Compiler(program, reading, options, errors).run();
  std::vector<Diagnostic> found = errors.sorted(Severity::error);
  return {std::move(program), std::move(found)};
}

}  // namespace kumiko
