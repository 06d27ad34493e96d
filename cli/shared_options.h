#pragma once

// Options that several commands have.

#include "cli/command.h"
#include "engine/solve/inference.h"
#include "workbench/data.h"
#include "workbench/loaded_model.h"

namespace kumiko::cli {

// A model and the data to use it on.
struct Inputs {
  ModelRequest model;
  DataRequest data;
  std::vector<std::string> with;

  // Both return the option that the command may want to require.
  Option& declare_model(Options& options);
  Option& declare_data(Options& options);
};

// --ids, --format and --encoding.
void declare_reading(Options& options, DataRequest& data);
void declare_inference(Options& options, InferenceOptions& inference);
void declare_task_options(Options& options, NamedValues& values);
void declare_scorer(Options& options, NamedValues& values);
// With --markdown, --latex and --csv, which print_tables() heeds by itself.
void declare_json(Options& options, bool& json);
void declare_page(Options& options, std::string& path);

}  // namespace kumiko::cli
