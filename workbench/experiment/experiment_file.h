#pragma once

// What an experiment's file says. docs/experiments.md has its keys.

#include <map>
#include <string>
#include <vector>

#include "workbench/compare/compare.h"
#include "workbench/experiment/sections.h"

namespace kumiko {

// The figures that a paper gives for a system, or for a weight.
struct Published {
  std::string name;
  // For a system, "P", "R" or "F" with a number for each of the table's measures. For a weight,
  // the arguments of an entry with its one number.
  std::map<std::string, std::vector<double>> figures;
};

struct TableRequest {
  std::string title;
  std::vector<std::string> notes;
  std::vector<std::string> systems;  // None stands for all.
  std::vector<PlacedName> measures;  // None stands for the scorer's headline.
  std::vector<std::string> show;     // Such as "F" and "difference".
  bool balanced = false;             // Its scores are those with the balance tuned.
  // Either of these makes it a table about its one system.
  std::vector<PlacedName> weights;
  bool confidence = false;
  std::vector<Published> paper;
};

struct Experiment {
  std::string title;
  std::vector<std::string> notes;
  CompareRequest comparison;
  PlacedName kept_predicates;  // For japanese::keeping_predicates(), unless it is empty.
  std::vector<TableRequest> tables;
};

// What the reading of a file depends on.
struct ExperimentContext {
  std::string data_folder;   // Data is sought here, or without one beside the file.
  std::string format;        // Of the data, if it is known already.
  NamedValues task_options;  // They override the file's.
  bool ablations = true;     // Otherwise, systems that have `without` are left out.
};

// Throws InputError.
[[nodiscard]] Experiment read_experiment(const Section& file, const ExperimentContext& context);
[[nodiscard]] bool names_its_data(const Section& file);

}  // namespace kumiko
