#include "formulas/expand.h"

#include <fmt/ranges.h>

#include <set>

#include "base/printable.h"
#include "base/text.h"
#include "formulas/parsing/reading.h"

namespace kumiko {
namespace {

using namespace pml;

class Expander {
 public:
  Expander(const Program& program, const Reading& reading) : program_(program), reading_(reading) {
    for (const Predicate& predicate : program.predicates) predicates_.insert(predicate.name);
    for (const Weight& weight : program.weights) weights_.insert(weight.name);
  }

  std::string run() {
    for (std::size_t i = 0; i < reading_.statements.size(); ++i) {
      const auto feature = reading_.features.find(i);
      if (feature != reading_.features.end()) {
        write_feature(feature->second);
      } else {
        write_statement(reading_.statements[i]);
      }
    }
    close_block();
    return std::move(text_);
  }

 private:
  [[nodiscard]] std::string_view source(const Node& node) const {
    return program_.sources.text(node.location);
  }

  void close_block() {
    if (!heading_.empty()) text_ += "}\n";
    heading_.clear();
  }

  void start_statement(Location location) {
    close_block();
    if (location.file == last_.file) return;
    last_ = {location.file};
    text_ += fmt::format("{}// {}\n", text_.empty() ? "" : "\n",
                         printable(program_.sources.files[location.file].name));
  }

  // `without` may have removed all uses of a name, which then cannot be listed or set.
  void write_statement(const Node& statement) {
    const bool is_repeated =
        statement.location.file == last_.file && statement.location.end == last_.end;
    if (is_repeated) return;  // A rule with a list in its head.
    std::string text(source(statement));
    if (is_one_of(statement.text, "hidden", "latent", "auxiliary", "observed", "global")) {
      std::vector<std::string_view> names;
      for (const Node& name : statement.children) {
        if (predicates_.contains(name.text)) names.push_back(name.text);
      }
      if (names.empty()) return;
      text = fmt::format("{}: {}", statement.text, fmt::join(names, ", "));
    } else if (sets_a_removed_weight(statement)) {
      return;
    }
    start_statement(statement.location);
    last_ = statement.location;
    text_ += text + ";\n";
  }

  // As in `set collector.all.w = true`.
  [[nodiscard]] bool sets_a_removed_weight(const Node& statement) const {
    const std::vector<Node>& words = statement.children;
    return statement.text == "set" && words.size() > 5 && words[1].text == "collector" &&
           words[3].text == "all" && !weights_.contains(words[5].text);
  }

  [[nodiscard]] std::string heading_of(const Feature& feature) const {
    std::vector<std::string_view> conditions;
    for (const Node* condition : feature.block_conditions) {
      std::string_view text = source(*condition).substr(condition->text.size());
      text.remove_prefix(text.find_first_not_of(' '));
      conditions.push_back(text);
    }
    std::string heading = "features ";
    if (feature.label != nullptr) heading.append(feature.label->text) += ' ';
    heading.append("for ").append(source(*feature.head));
    if (conditions.size() == 1) heading.append(" if ").append(conditions[0]);
    if (conditions.size() > 1) heading += fmt::format(" if ({})", fmt::join(conditions, ") & ("));
    return heading + " {\n";
  }

  void write_feature(const Feature& feature) {
    if (std::string heading = heading_of(feature); heading != heading_) {
      start_statement(feature.head->location);
      text_ += heading;
      heading_ = std::move(heading);
    }
    text_ += fmt::format("  {}:", feature.weight());
    for (const Node* item : feature.items) {
      text_.append(item == feature.items.front() ? " " : ", ").append(source(*item));
    }
    const Node* const scale = feature.line->part(Node::Kind::score);
    const Node* const condition = feature.line->part(Node::Kind::condition);
    for (const Node* part : {scale, condition}) {
      if (part != nullptr) text_.append(" ").append(source(*part));
    }
    text_ += ";\n";
  }

  const Program& program_;
  const Reading& reading_;
  std::set<std::string_view> predicates_;
  std::set<std::string_view> weights_;
  std::string text_;
  std::string heading_;  // Of the block that is open.
  Location last_ = kNowhere;
};

}  // namespace

std::string expand(const Program& program, std::span<const std::string> without) {
  Diagnostics errors(program.sources);
  const Reading reading = read_statements(program.sources, without, errors);
  errors.throw_if_any();
  return Expander(program, reading).run();
}

}  // namespace kumiko
