#include "formulas/parsing/reading.h"

#include <algorithm>
#include <map>
#include <utility>

#include "formulas/functions.h"
#include "formulas/parsing/tokens.h"
#include "formulas/program_limits.h"

namespace kumiko::pml {
namespace {

// Only a damaged trained model can cause this.
[[noreturn]] void refuse_damaged_sources() {
  throw InputError(Code::damaged_file,
                   "the model's formula files do not match their includes; train it again");
}

class Reader {
 public:
  Reader(const Sources& sources, Diagnostics& errors)
      : sources_(sources), errors_(errors), was_read_(sources.files.size()) {}

  void read(std::uint32_t file) {
    if (file >= was_read_.size() || was_read_.size() > kMaxSourceFiles) refuse_damaged_sources();
    if (was_read_[file]) return;
    was_read_[file] = true;
    const SourceFile& source = sources_.files[file];
    const std::vector<Location> includes = find_includes(source.text, file);
    if (includes.size() != source.includes.size()) refuse_damaged_sources();
    std::size_t include = 0;
    const std::size_t earlier_errors = errors_.size();
    std::vector<Node> statements = parse_file(source.text, file, errors_, reading_.unsure);
    if (errors_.size() > earlier_errors) reading_.is_incomplete = true;
    for (Node& statement : statements) {
      if (statement.text == "include") {
        while (includes[include].begin < statement.location.begin) ++include;
        read(source.includes[include]);
      } else if (statement.text == "without") {
        for (const Node& name : statement.children) remove(name.text, name.location);
      } else if (statement.text == "features") {
        read_block(reading_.blocks.emplace_back(std::move(statement)));
      } else {
        expand_and_keep(std::move(statement));
      }
    }
  }

  void remove(std::string_view name, Location location) {
    Index& index = by_label_.contains(name) ? by_label_ : by_weight_;
    if (const auto found = index.find(name); found != index.end()) {
      for (const std::size_t statement : std::exchange(found->second, {})) {
        statements_[statement].is_removed = true;
      }
    } else if (!reading_.is_incomplete) {
      errors_.add(location, Code::unknown_name, "nothing before 'without {}' has that name{}", name,
                  errors_.suggest(
                      name, [&] { return removable_names(); },
                      "; name a factor, domain, define or weight"));
    }
  }

  Reading finish() && {
    std::map<std::string_view, Location> named;
    for (Entry& entry : statements_) {
      if (!entry.is_removed) {
        if (entry.feature) {
          check_name(*entry.feature, named);
          reading_.features.emplace(reading_.statements.size(), std::move(*entry.feature));
        }
        reading_.statements.push_back(std::move(entry.statement));
        continue;
      }
      entry.statement.walk([&](const Node& node) {
        if (node.may_name_a_predicate_or_weight()) reading_.removed.insert(node.text);
      });
    }
    return std::move(reading_);
  }

 private:
  struct Entry {
    Node statement;
    std::optional<Feature> feature;
    bool is_removed = false;
  };
  using Index = std::map<std::string_view, std::vector<std::size_t>>;

  static Node* list_in_head(Node& statement) {
    const auto head = std::ranges::find(statement.children, Node::Kind::call, &Node::kind);
    if (head == statement.children.end()) return nullptr;
    const auto list = std::ranges::find(head->children, Node::Kind::list, &Node::kind);
    return list == head->children.end() ? nullptr : &*list;
  }

  // A rule with a list in its head stands for one rule for each constant of the list.
  void expand_and_keep(Node statement) {
    Node* const place = list_in_head(statement);
    if (place == nullptr) return keep(std::move(statement));
    const Node list = std::exchange(*place, {});
    if (const Node* second = list_in_head(statement)) {
      return errors_.add(second->location, Code::syntax,
                         "a head may hold one list; write a rule for each of these constants");
    }
    const std::size_t bytes = list.children.size() * (statement.bytes() - list.bytes());
    if (!reading_.may_repeat(bytes, list.location, errors_)) return;
    for (const Node& constant : list.children) {
      *place = constant;
      keep(statement);
    }
  }

  void read_block(const Node& block) {
    if (const Node* like = block.part(Node::Kind::like))
      return copy_features(block, like->children[0]);
    for (const Node& line : block.children) {
      if (line.kind == Node::Kind::feature && !keep(Feature(block, line))) return;
    }
  }

  void copy_features(const Node& block, const Node& predicate) {
    if (!reading_.may_repeat(feature_indexes_.size(), block.location, errors_)) return;
    const Node* const label = block.part(Node::Kind::label);
    std::vector<const Feature*> originals;
    std::unordered_set<std::string> present;
    for (const std::size_t index : feature_indexes_) {
      if (statements_[index].is_removed) continue;
      const Feature& feature = *statements_[index].feature;
      present.insert(feature.own_name);
      const bool has_label = !label || (feature.label && feature.label->text == label->text);
      if (has_label && feature.predicate() == predicate.text) originals.push_back(&feature);
    }
    if (originals.empty() && !reading_.is_incomplete) {
      errors_.add(
          predicate.location, Code::unknown_name,
          "no features{} for '{}' come before this; 'like' copies those of a 'features' block",
          label ? fmt::format(" called '{}'", label->text) : "", predicate.text);
    }
    for (const Feature* original : originals) {
      Feature copy(block, *original);
      if (present.contains(copy.own_name) ? !may_repeat(copy) : !keep(copy)) return;
      present.insert(copy.own_name);
    }
  }

  bool may_repeat(const Feature& feature) {
    return reading_.may_repeat(feature.bytes(), feature.line->location, errors_);
  }

  bool keep(Feature feature) {
    if (!may_repeat(feature)) return false;
    feature_indexes_.push_back(statements_.size());
    keep(feature.as_factor(reading_.names.emplace_back(feature.weight())));
    statements_.back().feature = std::move(feature);
    return true;
  }

  // Features share a weight only if they say so.
  void check_name(const Feature& feature, std::map<std::string_view, Location>& named) {
    if (!feature.given_name.empty()) return;
    const auto [first, is_new] =
        named.try_emplace(reading_.names.emplace_back(feature.own_name), feature.line->location);
    if (is_new) return;
    errors_.add(feature.line->location, Code::conflicting_declaration,
                "this feature and the one at {} would both be called '{}'; remove one, or put "
                "'NAME:' before it",
                errors_.place(first->second), feature.own_name);
  }

  void keep(Node statement) {
    if (const Node* label = statement.part(Node::Kind::label)) {
      by_label_[label->text].push_back(statements_.size());
    }
    if (statement.text == "weight") declared_weights_.insert(statement.children[0].text);
    if (const Node* score = statement.part(Node::Kind::score)) index_weights(score->children[0]);
    statements_.push_back({std::move(statement)});
  }

  void index_weights(const Node& score) {
    if (score.kind == Node::Kind::arithmetic || score.kind == Node::Kind::minus) {
      for (const Node& operand : score.children) index_weights(operand);
    } else if (declared_weights_.contains(score.text) ||
               (score.kind == Node::Kind::call && !find_function(score.text))) {
      by_weight_[score.text].push_back(statements_.size());
    }
  }

  [[nodiscard]] std::vector<std::string_view> removable_names() const {
    std::vector<std::string_view> names;
    for (const Index* index : {&by_label_, &by_weight_}) {
      for (const auto& entry : *index) names.push_back(entry.first);
    }
    return names;
  }

  const Sources& sources_;
  Diagnostics& errors_;
  std::vector<bool> was_read_;
  std::deque<Entry> statements_;
  std::vector<std::size_t> feature_indexes_;
  NameSet declared_weights_;
  Index by_label_;
  Index by_weight_;
  Reading reading_;
};

}  // namespace

bool Reading::may_repeat(std::size_t bytes, Location location, Diagnostics& errors) {
  if (repeated_bytes_ > kMaxSourceBytes) return false;
  repeated_bytes_ += bytes;
  if (repeated_bytes_ <= kMaxSourceBytes) return true;
  is_incomplete = true;
  errors.add(location, Code::past_limit,
             "lists and other short forms may stand for at most {} MiB of text; put large tables "
             "in the data",
             kMaxSourceBytes >> 20);
  return false;
}

Reading read_statements(const Sources& sources, std::span<const std::string> without,
                        Diagnostics& errors) {
  Reader reader(sources, errors);
  for (const std::uint32_t root : sources.roots) reader.read(root);
  for (const std::string& name : without) reader.remove(name, kNowhere);
  return std::move(reader).finish();
}

}  // namespace kumiko::pml
