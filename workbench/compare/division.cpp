#include "workbench/compare/division.h"

#include <fmt/core.h>

#include <algorithm>

#include "workbench/data/pipeline.h"
#include "workbench/names.h"

namespace kumiko {
namespace {

bool share_an_id(const IdList& first, const IdList& second) {
  return std::ranges::any_of(first.lines,
                             [&](const auto& line) { return second.lines.contains(line.first); });
}

}  // namespace

DataPlan plan_data(const CompareRequest& request, const Listener& listener) {
  const bool has_test_data = !request.test_paths.empty() || !request.test_ids.empty();
  if (request.folds > 0 && has_test_data) {
    throw UsageError("--folds tests on the data itself, so it takes no --test or --test-ids");
  }
  Data data = find_data(request.data);
  DataPlan plan;
  if (!request.dev_ids.empty()) plan.dev = hold_out(data, read_ids(request.dev_ids), "--dev-ids");
  if (!has_test_data) {
    plan.test = std::move(data);
    return plan;
  }
  if (request.test_paths.empty()) {
    plan.test = hold_out(data, read_ids(request.test_ids), "--test-ids");
    if (plan.dev && share_an_id(*plan.dev->ids, *plan.test.ids)) {
      listener.message(
          "warning: --dev-ids and --test-ids overlap, so the epoch is chosen on test data");
    }
  } else {
    plan.test = find_data(
        {request.test_paths, request.data.format, request.test_ids, request.data.encoding});
  }
  plan.train = std::move(data);
  return plan;
}

Division::Division(const DataPlan& plan, const DataFormat& format, int folds,
                   const Listener& listener)
    : format_(format) {
  const Part& test = load(plan.test, listener);
  if (test.entries.empty()) throw InputError("error: the test data holds nothing to score");
  const Part* const train = plan.train ? &load(*plan.train, listener) : nullptr;
  std::optional<Data> dev;
  if (plan.dev) dev = data_of(load(*plan.dev, listener));
  if (folds > 0) {
    cut_folds(folds, dev);
  } else {
    Fold& fold = folds_.emplace_back(Fold{.dev = dev, .test = data_of(test)});
    if (train != nullptr) {
      fold.train = data_of(*train);
      fold.training_entries = train->entries.size();
    }
  }
  for (Fold& fold : folds_) {
    fold.test.elsewhere = ids_;
    if (fold.train) fold.train->elsewhere = ids_;
  }
}

const Division::Part& Division::load(const Data& data, const Listener& listener) {
  if (data.format != nullptr && data.format != &format_) {
    throw UsageError(fmt::format("the data must all be in one format, but some is {} and some {}",
                                 format_.name(), data.format->name()));
  }
  Source source(data, format_);
  source.on_skipped = [&](const std::string& id) { ids_.push_back(id); };
  Part& part = parts_.emplace_back(Part{load_entries(source, listener)});
  // Entries point into it.
  part.documents.reserve(part.entries.size());
  for (Entry& entry : part.entries) {
    ids_.push_back(entry.piece.id);
    if (format_.task() != nullptr) {
      entry.in_memory = &part.documents.emplace_back(std::move(entry.parsed));
    } else {
      part.pieces.push_back(entry.piece);
    }
  }
  return part;
}

Data Division::data_of(const Part& part, std::size_t begin, std::size_t end) const {
  Data data{.format = &format_};
  if (format_.task() != nullptr) {
    data.documents = std::span(part.documents).subspan(begin, end - begin);
  } else {
    data.pieces = std::span(part.pieces).subspan(begin, end - begin);
  }
  return data;
}

void Division::cut_folds(std::size_t count, const std::optional<Data>& dev) {
  const Part& all = parts_.front();
  const std::size_t size = all.entries.size();
  if (count > size) {
    throw UsageError(fmt::format("--folds {} is more than the data's {}", count,
                                 counted(size, format_.task() != nullptr ? "document" : "world")));
  }
  for (std::size_t fold = 0; fold < count; ++fold) {
    const std::size_t begin = fold * size / count;
    const std::size_t end = (fold + 1) * size / count;
    Data train = data_of(all);
    IdList& left_out = train.left_out.emplace();
    for (std::size_t i = begin; i < end; ++i) left_out.lines.emplace(all.entries[i].piece.id, 0);
    folds_.push_back(
        {std::move(train), dev, data_of(all, begin, end), begin, size - (end - begin)});
  }
}

}  // namespace kumiko
