#pragma once

// What a page shows of each document: its words, and the marks that gold and each system put on
// them. report/page/page_html.h writes it.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runtime/model/learning_curve.h"
#include "workbench/placed_arc.h"

namespace kumiko {

// An arc from a predicate to an argument, a plain atom, or a unit of a parse.
struct Mark {
  enum class Verdict : std::uint8_t { unscored, right, wrong };

  std::string key;   // The same for equal marks of one document.
  std::string slot;  // What is right or wrong as a whole, such as one case of one predicate.
  std::string label;
  std::string kind;
  std::optional<int> from;  // Numbers of words.
  std::optional<int> to;
  // In place of `to`, for an argument outside the text. A corpus may number several of one kind,
  // as in 不特定:人１, but the measure does not tell them apart.
  std::string referent;
  std::string referent_number;
  Verdict verdict = Verdict::unscored;
  std::string question;  // The options that ask `explain` about it, whatever the model.

  // An arc has none of the rest, since its world and its atom depend on the model.
  std::string text;
  std::size_t world = 0;
  PlainAtom atom;           // Empty for a unit of a parse that is no single atom.
  std::vector<int> places;  // For such a unit: its first and last Int in that world.

  [[nodiscard]] bool is_arc() const { return text.empty(); }
  [[nodiscard]] Arc arc() const {
    return {.source = *from, .type = label, .target = to.value_or(kNoIndex), .referent = referent};
  }
};

// Why a model has a mark, or lacks it.
struct Evidence {
  std::string arguments;  // That follow PageRow::command.
  Obstacle obstacle = Obstacle::none;
  std::optional<double> score;  // The sum of the atom's local formulas, if it has an atom.
  std::vector<std::pair<std::string, double>> features;  // The strongest of them.
};

// One system's answer to one document.
struct PageRow {
  std::vector<Mark> marks;
  std::vector<std::string> faults;  // The slots that it gets wrong.
  bool has_model = false;
  std::string command;  // The start of its `explain` commands. Empty if there can be none.
  std::map<std::string, Evidence> evidence;  // By key, for a model's own marks and the gold ones.
};

struct PageDocument {
  struct Line {
    std::string id;
    std::map<int, std::string> words;  // Numbered through the document.
  };

  std::vector<Line> sentences;
  std::vector<Mark> gold;
  std::map<std::string, std::int64_t> required;  // By slot: how many right marks it needs.
  std::vector<PageRow> rows;                     // By system.
};

struct PageSystem {
  std::string name;
  std::optional<std::size_t> against;
  LearningCurve curve;
};

struct Page {
  bool has_gold = false;
  std::vector<PageSystem> systems;
  std::vector<PageDocument> documents;
};

// Throws before any work is done if writing a page at `path` would fail or overwrite an input.
void check_page_path(const std::string& path, const std::string& output = "-");

}  // namespace kumiko
