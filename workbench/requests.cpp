#include "workbench/requests.h"

#include <fmt/core.h>

namespace kumiko {

void find_training_data(const DataRequest& data, const DevRequest& dev, TrainRequest& request,
                        const std::vector<std::string>& unlabelled, const ModelRequest& model) {
  const auto refuse = [](std::string_view name) {
    throw UsageError(
        fmt::format("{} needs {} or {}", option(name), option("dev"), option("dev-ids")));
  };
  request.data = find_data(data, model);
  if (!unlabelled.empty()) {
    request.unlabelled =
        find_data({unlabelled, data.format, "", data.encoding, data.separate_worlds}, model);
  }
  if (unlabelled.empty() && request.chosen.contains("unlabelled-rounds")) {
    throw UsageError(option("unlabelled-rounds") + " needs " + option("unlabelled"));
  }
  if (!dev.paths.empty()) {
    request.dev =
        find_data({dev.paths, data.format, dev.ids, data.encoding, data.separate_worlds}, model);
  } else if (!dev.ids.empty()) {
    request.dev = hold_out(request.data, read_ids(dev.ids));
  } else if (!request.scorer_options.empty()) {
    refuse(request.scorer_options.begin()->first);
  } else if (!request.options.tune.empty()) {
    refuse("tune");
  }
}

std::pair<Data, Data> find_sides(const EvaluateRequest& request) {
  return {find_data(request.gold), find_data({.paths = request.system.paths,
                                              .format = request.gold.format,
                                              .encoding = request.system.encoding,
                                              .separate_worlds = request.gold.separate_worlds})};
}

Data find_data_to_check(const DataRequest& data, const std::vector<std::string>& with,
                        const ModelRequest& model) {
  if (data.paths.empty() && !(with.empty() && data.ids.empty())) {
    throw UsageError(
        fmt::format("{} and {} need {}", option("with"), option("ids"), option("data")));
  }
  return find_data(data, model);
}

WeightsRequest with_top_rows(WeightsRequest request, int top) {
  if (top == 0) return request;
  request.most_rows = top;
  if (request.order == atoms::WeightOrder::stored) request.order = atoms::WeightOrder::size;
  return request;
}

}  // namespace kumiko
