#pragma once

// Turns what a user names into what a command's function takes. These rules are the same for every
// shell. All throw InputError and UsageError.

#include <string>
#include <utility>
#include <vector>

#include "runtime/model/weights_text.h"
#include "workbench/train.h"

namespace kumiko {

// How many ground formulas an explanation shows, unless the user says.
inline constexpr int kDefaultReasons = 12;

struct DevRequest {
  std::vector<std::string> paths;
  std::string ids;  // Picks from `paths`, or else holds these out of the training data.
};

// Sets the request's `data`, `dev` and `unlabelled`, and refuses options that need dev data if
// there is none.
void find_training_data(const DataRequest& data, const DevRequest& dev, TrainRequest& request,
                        const std::vector<std::string>& unlabelled, const ModelRequest& model = {});

struct EvaluateRequest {
  DataRequest gold;
  DataRequest system;  // It is in the format of `gold`, and the ids of that pick from both.
  NamedValues scorer_options;
};

// The gold data and the system's.
[[nodiscard]] std::pair<Data, Data> find_sides(const EvaluateRequest& request);

// For a check, which may do without data.
[[nodiscard]] Data find_data_to_check(const DataRequest& data, const std::vector<std::string>& with,
                                      const ModelRequest& model);

// Keeps `top` rows of each weight, or all for 0. They are the largest, unless an order is named.
[[nodiscard]] WeightsRequest with_top_rows(WeightsRequest request, int top);

}  // namespace kumiko
