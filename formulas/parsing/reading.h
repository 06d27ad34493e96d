#pragma once

#include <deque>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "formulas/parsing/features.h"
#include "formulas/parsing/parse.h"

namespace kumiko::pml {

// A program's statements in reading order, with `include` and `without` carried out, and with a
// factor for each feature.
struct Reading {
  std::vector<Node> statements;
  NameSet unsure;              // Names that a statement with a syntax error may have introduced.
  NameSet removed;             // The names in statements that `without` removed.
  bool is_incomplete = false;  // Some statement could not be read.
  std::map<std::size_t, Feature> features;  // By the index of the factor that it stands for.

  std::deque<Node> blocks;        // What the features point into.
  std::deque<std::string> names;  // Texts of nodes that no file spells.

  // Counts text that a short form stands for. Past the limit, reports that and gives false.
  bool may_repeat(std::size_t bytes, Location location, Diagnostics& errors);

 private:
  std::size_t repeated_bytes_ = 0;
};

// `without` holds names to remove after the last file.
[[nodiscard]] Reading read_statements(const Sources& sources, std::span<const std::string> without,
                                      Diagnostics& errors);

}  // namespace kumiko::pml
