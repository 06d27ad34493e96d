#pragma once

// What a page shows of each document: its words, and the marks that gold and each system put on
// them. report/page_html.h writes it.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runtime/data/plain_atoms.h"
#include "runtime/model/learning_curve.h"

namespace kumiko {

// An arc from a predicate to an argument, or a plain atom.
struct Mark {
  enum class Verdict : std::uint8_t { unscored, right, wrong };

  std::string key;   // The same for equal marks of one document.
  std::string slot;  // What is right or wrong as a whole, such as one case of one predicate.
  std::string label;
  std::string kind;
  std::optional<int> from;  // Numbers of words.
  std::optional<int> to;
  std::string referent;  // In place of `to`, for an argument outside the text.
  Verdict verdict = Verdict::unscored;
  PlainAtom atom;  // Empty for an arc.
};

// Why a system has a mark, or lacks it.
struct Evidence {
  std::string arguments;  // That follow PageRow::command.
  // The sum of the atom's local formulas. Nothing if there is no model, or it has no such atom.
  std::optional<double> score;
  std::vector<std::pair<std::string, double>> features;  // The strongest of them.
};

// One system's answer to one document.
struct PageRow {
  std::vector<Mark> marks;
  std::vector<std::string> faults;  // The slots that it gets wrong.
  bool has_model = false;
  std::string command;
  std::map<std::string, Evidence> evidence;  // By key, for its own marks and the gold ones.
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
