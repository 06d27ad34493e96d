#include "workbench/compare/division.h"

#include <fmt/core.h>

#include "runtime/data/seen_data.h"
#include "runtime/find_data.h"
#include "runtime/formats/registry.h"
#include "runtime/model/names.h"
#include "workbench/compare/systems.h"

namespace kumiko {
namespace {

// Each part is the whole world. Division divides its labels, once it has been read.
DataPlan plan_graph(const CompareRequest& request, DataRequest files) {
  if (!request.test_paths.empty() || !request.dev_paths.empty() ||
      (request.test_ids.empty() && request.folds == 0)) {
    throw UsageError(fmt::format("{} needs {} or {}, and takes no {} or {}", option("split"),
                                 option("test-ids"), option("folds"), option("test"),
                                 option("dev")));
  }
  files.ids.clear();
  DataPlan plan{.test = find_data(files)};
  if (request.folds == 0) plan.train = plan.test;
  if (!request.dev_ids.empty()) plan.dev = plan.test;
  return plan;
}

}  // namespace

DataPlan plan_data(const CompareRequest& request) {
  if (request.plan) return *request.plan;
  const bool has_test_data = !request.test_paths.empty() || !request.test_ids.empty();
  if (request.folds > 0 && has_test_data) {
    throw UsageError(option("folds") + " tests on the data itself, so it takes no " +
                     option("test") + " or " + option("test-ids"));
  }
  DataRequest files = request.data;
  files.program_with_columns = [&] { return first_program_with_columns(request); };
  if (!request.split.empty()) return plan_graph(request, files);
  Data data = find_data(files);
  DataPlan plan;
  if (!request.dev_paths.empty()) {
    files.paths = request.dev_paths;
    files.ids = request.dev_ids;
    plan.dev = find_data(files);
  } else if (!request.dev_ids.empty()) {
    plan.dev = hold_out(data, read_ids(request.dev_ids));
  }
  if (!has_test_data) {
    plan.test = std::move(data);
    return plan;
  }
  if (request.test_paths.empty()) {
    plan.test = hold_out(data, read_ids(request.test_ids), "test-ids");
  } else {
    files.paths = request.test_paths;
    files.ids = request.test_ids;
    plan.test = find_data(files);
  }
  plan.train = std::move(data);
  return plan;
}

Division::Division(const CompareRequest& request, const DataPlan& plan, const DataFormat& format,
                   const Program* program, const Listener& listener)
    : format_(format), program_(program) {
  const HeldData& test = load(plan.test, "test", listener);
  if (test.entries().empty())
    throw InputError(Code::no_data, "the test data holds nothing to score");
  if (!request.split.empty()) {
    cut_graph(request, plan.dev_is_test, listener);
    return;
  }
  std::optional<Data> dev;
  if (plan.dev) dev = load(*plan.dev, "dev", listener).data();
  if (plan.dev_is_test) dev = test.data();
  if (request.folds > 0) {
    cut_folds(request.folds, dev, plan.folds_hold_dev);
  } else {
    Fold& fold = folds_.emplace_back(Fold{.dev = dev, .test = test.data()});
    if (plan.train) {
      const HeldData& train = load(*plan.train, "training", listener);
      fold.train = train.data();
      fold.training_entries = train.entries().size();
    }
  }
  for (Fold& fold : folds_) {
    fold.test.elsewhere = ids_;
    if (fold.train) fold.train->elsewhere = ids_;
  }
}

const HeldData& Division::load(const Data& data, std::string_view name, const Listener& listener) {
  std::vector<Data> earlier;
  for (const HeldData& part : parts_) earlier.push_back(part.data());
  HeldData& part = parts_.emplace_back(data, format_, listener, earlier);
  if (program_ != nullptr && name != "training") part.name_tables(*program_);
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    report_left_out(part.left_out()[i], format_, name, part_names_[i], listener);
    if (part.left_out()[i] == 0 || !part.entries().empty()) continue;
    throw UsageError(fmt::format("all of the {} data is {} data too, so none of it can be used",
                                 name, part_names_[i]));
  }
  part_names_.push_back(name);
  ids_.insert(ids_.end(), part.ids().begin(), part.ids().end());
  return part;
}

void Division::cut_graph(const CompareRequest& request, bool dev_is_test,
                         const Listener& listener) {
  if (format_.task() != nullptr || &format_ == &db_format()) {
    throw UsageError(option("split") + " is for the plain atoms of a .pml model");
  }
  const HeldData& graph = parts_.front();
  graph_folds_ = divide_graph(request, graph, listener);
  const auto part = [&](const GraphPart& labels) {
    Data data = graph.data();
    data.part = &labels;
    return data;
  };
  std::size_t first = 0;
  for (GraphFold& fold : graph_folds_) {
    if (dev_is_test) fold.test = fold.dev;
    folds_.push_back({part(fold.train), {}, part(fold.test), first, fold.train.labelled.size()});
    if (!fold.dev.labelled.empty()) folds_.back().dev = part(fold.dev);
    first += fold.test.labelled.size();
  }
  nodes_ = node_entries(graph_folds_, graph.entries()[0]);
}

void Division::cut_folds(std::size_t count, const std::optional<Data>& dev, bool hold_dev) {
  constexpr std::size_t kDevShare = 8;
  const HeldData& all = parts_.front();
  const std::size_t size = all.entries().size();
  if (count > size) {
    throw UsageError(fmt::format("{} {} is more than the data's {}", option("folds"), count,
                                 counted(size, format_.noun())));
  }
  for (std::size_t fold = 0; fold < count; ++fold) {
    const std::size_t begin = fold * size / count;
    const std::size_t end = (fold + 1) * size / count;
    folds_.push_back({all.data(), dev, all.part(begin, end), begin});
    if (!hold_dev) continue;
    // The dev data follows the test data, or stands at the start where it has no room there.
    const std::size_t held = std::max<std::size_t>(1, (size - (end - begin)) / kDevShare);
    const std::size_t first = end + held <= size ? end : 0;
    folds_.back().dev = all.part(first, first + held);
  }
}

}  // namespace kumiko
