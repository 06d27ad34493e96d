#pragma once

// What the names in a checked file mean, and where they come from.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "workbench/editor/checked_file.h"
#include "workbench/editor/outline.h"

namespace kumiko::editor {

struct Meaning {
  enum class Kind : std::uint8_t {
    predicate,
    function,
    weight,
    type,
    constant,
    variable,
    label,
    keyword,
    file,
  };

  Kind kind = Kind::predicate;
  std::string name;       // As it is written.
  std::string signature;  // Such as particle(Int, Particle).
  std::string description;
  std::vector<Location> definitions;
  bool is_from_task = false;  // Then C++ defines it, and no formula file.
};

// The file must outlive it.
class Names {
 public:
  explicit Names(const CheckedFile& checked);

  [[nodiscard]] const CheckedFile& checked() const { return checked_; }
  [[nodiscard]] Tokens tokens() const { return tokens_; }
  // The one that holds the offset, or that is still unfinished there. Empty if there is none.
  [[nodiscard]] Tokens statement_at(std::size_t offset) const;
  // The name or string that the offset lies in or ends. Null if there is none.
  [[nodiscard]] const pml::Token* word_at(std::size_t offset) const;

  // All but variables and files, each once.
  [[nodiscard]] const std::vector<Meaning>& all() const { return meanings_; }
  [[nodiscard]] std::optional<Meaning> meaning_of(const pml::Token& token) const;
  // Of one argument of a predicate or a weight. Null if it is unknown.
  [[nodiscard]] const Type* type_of_argument(std::string_view name, std::size_t argument) const;

 private:
  // Adds it if it is new.
  Meaning& entry(Meaning::Kind kind, std::string_view name);
  [[nodiscard]] const Meaning* find(Meaning::Kind kind, std::string_view name) const;
  void add_declared();
  void add_compiled();
  void add_built_in();
  [[nodiscard]] std::optional<Meaning> included_file(const pml::Token& name) const;
  [[nodiscard]] std::optional<Meaning> variable(const pml::Token& name, Tokens statement) const;

  const CheckedFile& checked_;
  std::vector<pml::Token> tokens_;
  std::vector<Tokens> statements_;
  std::vector<SuppliedPredicate> facts_;
  std::vector<Meaning> meanings_;
  std::map<std::pair<Meaning::Kind, std::string>, std::size_t> places_;  // In meanings_.
};

// A formula file that declares and describes the task's facts, one to a line.
[[nodiscard]] std::string list_facts_of(const Task& task);

}  // namespace kumiko::editor
