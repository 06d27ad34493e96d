#include "workbench/suggest/quarters.h"

#include <fmt/core.h>

#include <set>

#include "runtime/model/names.h"
#include "workbench/compare/graph_division.h"

namespace kumiko::suggestion {

Quarters::Quarters(const SuggestRequest& request, const Data& data, const LoadedModel& model,
                   const Listener& listener)
    : held_(data, *model.format, listener), split_(request.split) {
  held_.name_tables(model.program());
  if (!split_.empty()) {
    if (model.format->task() != nullptr) throw UsageError(option("split") + " is for plain atoms");
    CompareRequest division;
    division.data = request.data;
    division.folds = kCount;
    division.split = split_;
    const std::deque<GraphFold> folds = divide_graph(division, held_, listener);
    for (std::size_t i = 0; i < kCount; ++i) names_[i] = folds[i].test.labelled;
    return;
  }
  std::vector<std::string> ids;
  std::set<std::string> seen;
  for (const Entry& entry : held_.entries()) {
    if (seen.insert(entry.piece.id).second) ids.push_back(entry.piece.id);
  }
  constexpr std::size_t kLeastEntries = 2 * kCount;
  if (ids.size() < kLeastEntries) {
    throw UsageError(fmt::format(
        "{} too few to hold some out; at least {} are needed, or {} if the data is one graph",
        counted(ids.size(), model.format->noun()) + (ids.size() == 1 ? " is" : " are"),
        kLeastEntries, option("split")));
  }
  // Stretches keep most sentences of one text together. Each quarter gets many of them, since data
  // is often sorted by its source or its labels.
  constexpr std::size_t kStretches = 10 * kCount;
  const std::size_t stretches = std::min(ids.size(), kStretches);
  for (std::size_t i = 0; i < ids.size(); ++i) {
    names_[i * stretches / ids.size() % kCount].push_back(ids[i]);
  }
}

std::vector<std::string> Quarters::names_outside(std::size_t quarter) const {
  std::vector<std::string> names;
  for (std::size_t other = 0; other < kLast; ++other) {
    if (other != quarter) std::ranges::copy(names_[other], std::back_inserter(names));
  }
  return names;
}

Data Quarters::held_out(std::size_t quarter) {
  return part(names_[quarter], names_outside(quarter));
}

Data Quarters::training_for(std::size_t quarter) { return part(names_outside(quarter), {}); }

Data Quarters::part(std::vector<std::string> names, std::vector<std::string> given) {
  Data data = held_.data();
  if (split_.empty()) {
    IdList& ids = data.ids.emplace();
    for (std::string& name : names) ids.lines.emplace(std::move(name), 0);
  } else {
    data.part = &graph_parts_.emplace_back(GraphPart{split_, std::move(names), std::move(given)});
  }
  return data;
}

}  // namespace kumiko::suggestion
