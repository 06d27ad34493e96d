#include "tests/engine/reference/random_example.h"

#include <algorithm>
#include <sstream>

#include "tests/engine/reference/formula_writer.h"
#include "tests/engine/reference/shapes.h"

namespace kumiko::reference {
namespace {

struct FactTable {
  Signature signature;
  int percent;  // Of all its possible atoms, those that are true.
  bool is_global = false;
};

// A hidden predicate, with the condition under which its atoms usually exist.
struct Unknown {
  Signature signature;
  Shape usual;
};

const std::vector<FactTable> kFactTables = {
    {{"node", "i"}, 92},         {{"mark", "i"}, 50},        {{"edge", "ii"}, 50},
    {{"label", "iir"}, 25},      {{"word", "iw"}, 40},       {{"size", "id"}, 35},
    {{"isRole", "r"}, 75, true}, {{"like", "ww"}, 40, true}, {{"cost", "wrd"}, 20, true},
};

const std::vector<Unknown> kUnknowns = {
    {{"on", "i"}, {"i1", "node(i1)", "on(i1)"}},
    {{"top", "i"}, {"i1", "node(i1)", "top(i1)"}},
    {{"link", "ii"}, {"i1 i2", "edge(i1,i2)", "link(i1,i2)"}},
    {{"tag", "ir"}, {"i1 r1", "node(i1)", "tag(i1,r1)"}},
    {{"role", "iir"}, {"i1 i2 r1", "edge(i1,i2)", "role(i1,i2,r1)"}},
    {{"pick", "r"}, {"r1", "isRole(r1)", "pick(r1)"}},
    {{"use", "w"}, {"w1", "word(_,w1)", "use(w1)"}},
    {{"flag", ""}, {"", "", "flag()"}},
};

std::string type_product(const std::string& types) {
  std::vector<std::string> names;
  for (const char type : types) names.push_back(type_name(type));
  return join(names, " x ");
}

std::string where(std::string_view condition) {
  return condition.empty() ? "" : " if " + std::string(condition);
}

class ExampleWriter {
 public:
  explicit ExampleWriter(std::uint64_t seed) : dice_(seed) {
    lexicon_.has_short_forms = seed % 3 == 0;
  }

  ExampleText write() {
    is_shaped_ = dice_.percent(45);
    is_staged_ = dice_.percent(12);
    has_ties_ = dice_.percent(30);
    declares_weights_ = dice_.percent(50);
    declare_types();
    declare_facts();
    declare_unknowns();
    if (!is_staged_ && dice_.percent(3)) enlarge();
    while (dice_.percent(is_shaped_ ? 10 : 45)) define();
    add_factors();
    if (is_staged_) add_stages();
    add_facts(true);
    add_world();
    text_.items.emplace_back(">>");
    add_world();
    return text_;
  }

 private:
  void say(const std::string& statement) { text_.statements.push_back(statement + ";"); }

  void declare(const Signature& predicate, const std::string& kind) {
    const std::string listing = kind.empty() ? "" : "; " + kind + ": " + predicate.name;
    const std::string colon = predicate.types.empty() ? "" : ": ";
    say("predicate " + predicate.name + colon + type_product(predicate.types) + listing);
  }

  void declare_types() {
    lexicon_.ints = {"0", "1"};
    if (dice_.percent(80)) lexicon_.ints.push_back(dice_.pick({"2", "2", "2", "-1", "70"}));
    if (dice_.percent(20)) lexicon_.ints.emplace_back("3");
    lexicon_.roles = {"A", "B"};
    say("type Role: A, B");
    if (dice_.percent(25)) {
      lexicon_.roles.emplace_back("C");
      say("type Role: C");
    }
    if (dice_.percent(70)) say(dice_.pick({"type Word: ...", "type Word: ... X"}));
  }

  void declare_facts() {
    for (const FactTable& table : kFactTables) {
      declare(table.signature, table.is_global ? "global" : dice_.pick({"observed", ""}));
      lexicon_.facts.push_back(table.signature);
    }
  }

  void declare_unknowns() {
    std::vector<Unknown> offered = kUnknowns;
    dice_.shuffle(offered);
    lexicon_.has_domains = dice_.percent(25);
    // Shaped programs seldom name an atom outside the usual ones, so they can have more of those.
    std::size_t room = is_shaped_ ? 20 : dice_.between(6, 13);
    for (const Unknown& unknown : offered) {
      const std::size_t atoms = all_atoms(unknown.signature, 100).size();
      if (atoms > room) continue;
      room -= atoms;
      unknowns_.push_back(unknown);
      lexicon_.hidden.push_back(unknown.signature);
      declare(unknown.signature, dice_.percent(10) ? "latent" : "hidden");
      if (lexicon_.has_domains || dice_.percent(10)) add_domain(unknown);
    }
  }

  // Too large to enumerate, but the engine holds formulas back only where they are many.
  void enlarge() { lexicon_.ints = {"0", "1", "2", "3", "4"}; }

  std::string random_rule(const Signature& predicate, const std::string& between = "") {
    FormulaWriter writer(dice_, lexicon_);
    const std::string condition = writer.condition(predicate.types);
    return writer.head(predicate) + between + where(condition);
  }

  void add_domain(const Unknown& unknown) {
    const bool is_usual = is_shaped_ || dice_.percent(60);
    if (is_usual) {
      say("domain " + std::string(unknown.usual.formula) + where(unknown.usual.condition));
    }
    if (!is_usual || dice_.percent(15)) say("domain " + random_rule(unknown.signature));
  }

  void define() {
    const Signature predicate{"def" + std::to_string(lexicon_.facts.size()),
                              dice_.pick({"i", "ii", "ii", "ir", "iw", "id"})};
    do {
      say("define " + random_rule(predicate));
    } while (dice_.percent(25));
    if (predicate.types == "ii" && dice_.percent(60)) {
      std::string rule = dice_.pick({
          "define @(i1,i3) if @(i1,i2) & edge(i2,i3)",
          "define @(i1,i3) if @(i1,i2) & @(i2,i3) & !mark(i2)",
          "define @(i1,i2+1) if @(i1,i2) & i2 < 3 & i2 > -2",
          "define @b(i2,i1) if @(i1,i2); define @(i1,i3) if @b(i1,i2) & label(i2,i3,_)",
      });
      for (std::size_t at = rule.find('@'); at != std::string::npos; at = rule.find('@')) {
        rule.replace(at, 1, predicate.name);
      }
      say(rule);
    }
    // Twice, so that it is drawn more often than the tables are.
    lexicon_.facts.insert(lexicon_.facts.end(), 2, predicate);
  }

  [[nodiscard]] bool fits(const Shape& shape) const {
    return std::ranges::none_of(kUnknowns, [&](const Unknown& unknown) {
      const std::string& name = unknown.signature.name;
      return shape.formula.find(name) != std::string_view::npos &&
             std::ranges::count(lexicon_.hidden, name, &Signature::name) == 0;
    });
  }

  void add_factors() {
    for (const Unknown& unknown : unknowns_) {
      if (dice_.percent(is_shaped_ ? 95 : 75)) add_shaped_factor(unknown.usual);
      // It must make no difference to inference.
      if (dice_.percent(3)) say("gold: " + std::string(unknown.usual.formula) + " => mark(0)");
    }
    for (const Shape& shape : kShapes) {
      if (fits(shape) && dice_.percent(is_shaped_ ? 45 : 6)) add_shaped_factor(shape);
    }
    for (int count = is_shaped_ ? dice_.between(-2, 1) : dice_.between(1, 4); count > 0; --count) {
      add_random_factor();
    }
    if (has_spare_ && dice_.percent(50)) say("without spare");
  }

  void add_random_factor() {
    FormulaWriter writer(dice_, lexicon_);
    std::string condition = dice_.percent(80) ? writer.condition() : "";
    const int depth = dice_.pick(std::vector{0, 0, 1, 1, 1, 2, 2, 3});
    const std::string formula = writer.formula(depth);
    if (dice_.percent(15)) condition += (condition.empty() ? "" : " & ") + writer.afterthought();
    add_factor(writer, condition, formula, depth > 0 && !is_staged_ && dice_.percent(25));
  }

  void add_shaped_factor(const Shape& shape) {
    FormulaWriter writer(dice_, lexicon_);
    std::istringstream names{std::string(shape.variables)};
    for (std::string name; names >> name;) writer.adopt(name);
    const bool may_be_hard = !is_staged_ || shape.formula.find("<=>") == std::string_view::npos;
    add_factor(writer, std::string(shape.condition), std::string(shape.formula),
               may_be_hard && dice_.percent(shape.hard_percent));
  }

  void add_factor(FormulaWriter& writer, const std::string& condition, const std::string& formula,
                  bool is_hard) {
    const std::string body = is_hard ? formula : "add [" + formula + "] * " + score(writer);
    // An undeclared weight would vanish with its factor, and its data would then not fit.
    const bool is_spare = (is_hard || declares_weights_) && dice_.percent(8);
    has_spare_ = has_spare_ || is_spare;
    const std::string hint = dice_.percent(15) ? dice_.pick({"[ground-all]", "[2]"}) : "";
    std::vector<std::string> binding;
    for (const std::string& name : writer.variables(dice_.percent(40))) {
      binding.push_back(type_name(name[0]) + " " + name);
    }
    const bool has_for = !binding.empty() && dice_.percent(55);
    const std::string header = (has_for ? " for " + join(binding, ", ") : "") + where(condition);
    say((is_spare ? "factor spare" : "factor") + hint + ":" + header +
        (is_hard && !header.empty() ? ": " : " ") + body);
  }

  std::string score(FormulaWriter& writer) {
    if (dice_.percent(12)) return dice_.percent(50) ? number("") : writer.term(kDouble, 1);
    const std::string scale =
        dice_.percent(15) ? writer.term(kDouble, dice_.between(0, 2)) + " * " : "";
    if (!lexicon_.weights.empty() && dice_.percent(10)) {
      return scale + writer.head(dice_.pick(lexicon_.weights));
    }
    Signature weight{"weight" + std::to_string(lexicon_.weights.size()), ""};
    std::vector<std::string> arguments;
    for (const std::string& name : writer.variables()) {
      if (name[0] == kDouble || arguments.size() == 3 || dice_.percent(35)) continue;
      writer.use(name);
      weight.types += name[0];
      arguments.push_back(name[0] == kInt && dice_.percent(10) ? writer.term(kInt, 2) : name);
    }
    add_weight(weight);
    if (declares_weights_ && arguments.empty()) return scale + weight.name;
    return scale + weight.name + "(" + join(arguments, ", ") + ")";
  }

  void add_weight(const Signature& weight) {
    const std::string sign = declares_weights_ ? dice_.pick({"", "", "+", "-"}) : "";
    const std::string domain = weight.types.empty() ? "" : type_product(weight.types) + " -> ";
    if (declares_weights_) say("weight " + weight.name + ": " + domain + "Double" + sign);
    for (const std::string& key : all_atoms(weight, 85)) {
      text_.items.push_back(key + "=" + number(sign));
    }
    lexicon_.weights.push_back(weight);
  }

  std::string number(const std::string& sign) {
    const double size = has_ties_ ? dice_.between(0, 2) : dice_.between(1, 300) / 100.0;
    const bool is_negative = sign.empty() ? dice_.percent(50) : sign == "-";
    return (std::ostringstream() << (is_negative ? "-" : "") << size).str();
  }

  void add_stages() {
    lexicon_.weights.clear();  // Only factors may test them.
    for (const Unknown& unknown : unknowns_) {
      const std::string stage = " at " + dice_.pick({"1", "1", "2", "-1"});
      if (dice_.percent(20)) say("stage " + random_rule(unknown.signature, stage));
      if (dice_.percent(40)) continue;
      const bool by_position = unknown.signature.types[0] == kInt && dice_.percent(40);
      say("stage " + std::string(unknown.usual.formula) + (by_position ? " at i1" : stage) +
          where(dice_.percent(50) ? unknown.usual.condition : ""));
    }
  }

  [[nodiscard]] std::vector<std::string> data_values(char type) const {
    if (type == kRole) return lexicon_.roles;
    if (type == kWord) return {"X", "犬", new_word_};
    if (type == kDouble) return {"-1.5", "0", "0.5", "2"};
    return lexicon_.ints;
  }

  // As items, each with the given chance.
  std::vector<std::string> all_atoms(const Signature& predicate, int percent) {
    std::vector<std::string> rows = {""};
    for (const char type : predicate.types) {
      std::vector<std::string> longer;
      for (const std::string& value : data_values(type)) {
        for (const std::string& row : rows) {
          longer.push_back(row.empty() ? value : concatenate({row, ",", value}));
        }
      }
      rows = longer;
    }
    std::vector<std::string> atoms;
    for (const std::string& row : rows) {
      if (dice_.percent(percent)) atoms.push_back(predicate.name + "(" + row + ")");
    }
    return atoms;
  }

  void add_facts(bool global) {
    for (const FactTable& table : kFactTables) {
      if (table.is_global != global) continue;
      for (const std::string& atom : all_atoms(table.signature, table.percent)) {
        text_.items.push_back(atom);
      }
    }
  }

  void add_world() {
    new_word_ = dice_.pick({"Y", "Z"});
    add_facts(false);
    for (const Signature& predicate : lexicon_.hidden) {
      // Gold atoms, which inference must not read.
      for (const std::string& atom : all_atoms(predicate, 5)) text_.items.push_back(atom);
      if (dice_.percent(85)) continue;
      if (dice_.percent(20)) text_.items.push_back("=" + predicate.name + "()");
      for (const std::string& atom : all_atoms(predicate, 25)) {
        text_.items.push_back((is_staged_ ? "-" : dice_.pick({"+", "-"})) + atom);
      }
    }
  }

  Dice dice_;
  Lexicon lexicon_;
  std::vector<Unknown> unknowns_;
  ExampleText text_;
  std::string new_word_ = "Y";  // The model knows Y, so Z is a world's own constant.
  bool is_shaped_ = false;
  // The engine may enforce a conjunct of a hard formula in an earlier stage than the whole. The
  // checker does not, so a staged program's hard formulas have no conjuncts, and none of its atoms
  // is fixed as true, which would turn "at most one" into a conjunction.
  bool is_staged_ = false;
  bool has_ties_ = false;
  bool declares_weights_ = false;
  bool has_spare_ = false;
};

// Whether any piece could go.
bool drop_pieces(std::vector<std::string>& pieces, const std::function<bool()>& still_fails) {
  const std::size_t size = pieces.size();
  for (std::size_t at = size; at-- > 0;) {
    const std::string piece = pieces[at];
    pieces.erase(pieces.begin() + at);
    if (!still_fails()) pieces.insert(pieces.begin() + at, piece);
  }
  return pieces.size() < size;
}

}  // namespace

std::string ExampleText::formulas() const { return join(statements, "\n"); }

std::string ExampleText::data() const { return join(items, " "); }

ExampleText random_example(std::uint64_t seed) { return ExampleWriter(seed).write(); }

ExampleText shrink(ExampleText example, const std::function<bool(const ExampleText&)>& fails) {
  const auto still_fails = [&] { return fails(example); };
  while (drop_pieces(example.statements, still_fails) || drop_pieces(example.items, still_fails)) {
  }
  return example;
}

}  // namespace kumiko::reference
