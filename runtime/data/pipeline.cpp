#include "runtime/data/pipeline.h"

#include <tbb/parallel_pipeline.h>

#include <exception>
#include <iterator>

#include "engine/learn/parallel.h"

namespace kumiko {
namespace {

constexpr std::size_t kSlotsPerThread = 4;
constexpr std::size_t kMostEntries = 64;
constexpr std::size_t kEnoughBytes = std::size_t{64} << 10;

struct Batch {
  std::vector<Entry> entries;
  std::size_t size = 0;
  std::exception_ptr error;  // What came after the first `size` entries.
};

// Returns whether more may follow.
bool cut_batch(const std::function<bool(Entry&)>& next, std::size_t most, Batch& batch) {
  batch.size = 0;
  try {
    for (std::size_t bytes = 0; batch.size < most && bytes < kEnoughBytes; ++batch.size) {
      if (batch.size == batch.entries.size()) batch.entries.emplace_back();
      if (!next(batch.entries[batch.size])) return false;
      const Entry& entry = batch.entries[batch.size];
      bytes += entry.tables != nullptr ? entry.tables->size_in_bytes() : entry.piece.text.size();
    }
  } catch (...) {
    batch.error = std::current_exception();
  }
  return !batch.error;
}

void work_on(Batch& batch, std::size_t slot, const Stages& stages) {
  try {
    for (std::size_t i = 0; i < batch.size; ++i) stages.work(slot, batch.entries[i]);
  } catch (...) {
    batch.error = std::current_exception();
  }
}

}  // namespace

std::size_t batch_slots() { return thread_count() == 1 ? 1 : kSlotsPerThread * thread_count(); }

void run_pipeline(const std::function<bool(Entry&)>& next, const Stages& stages) {
  std::vector<Batch> batches(batch_slots());
  std::size_t started = 0;
  std::size_t entries_cut = 0;
  std::size_t entries_finished = 0;
  bool more = true;

  const auto cut = [&] {
    // Batches finish in order, so the slot that is due is free.
    const std::size_t slot = started++ % batches.size();
    // They start small, so that a few slow worlds are still shared among the threads.
    const std::size_t most = std::min(1 + entries_cut / (4 * batches.size()), kMostEntries);
    more = cut_batch(next, most, batches[slot]);
    entries_cut += batches[slot].size;
    return slot;
  };
  const auto work = [&](std::size_t slot) {
    work_on(batches[slot], slot, stages);
    return slot;
  };
  const auto finish = [&](std::size_t slot) {
    stages.finish(slot);
    if (batches[slot].error) std::rethrow_exception(batches[slot].error);
    stages.progress(entries_finished += batches[slot].size);
  };
  if (is_serial()) {
    while (more) finish(work(cut()));
    return;
  }
  const auto cut_or_stop = [&](tbb::flow_control& control) -> std::size_t {
    if (more) return cut();
    control.stop();
    return 0;
  };
  using tbb::filter_mode;
  tbb::parallel_pipeline(
      batches.size(),
      tbb::make_filter<void, std::size_t>(filter_mode::serial_in_order, cut_or_stop) &
          tbb::make_filter<std::size_t, std::size_t>(filter_mode::parallel, work) &
          tbb::make_filter<std::size_t, void>(filter_mode::serial_in_order, finish));
}

std::vector<Entry> load_entries(Source& source, const Listener& listener) {
  struct Parsed {
    std::vector<Entry> entries;
    Messages messages;
  };
  std::vector<Entry> all;
  Speaker speaker(listener);
  stream<Parsed>(
      source, listener, "read",
      [&](Entry& entry, Parsed& batch) {
        source.format().parse(entry, batch.messages);
        if (entry.tables != nullptr) entry.piece.text = entry.tables->as_text();
        batch.entries.push_back(std::move(entry));
      },
      [&](Parsed& batch) {
        speaker.say(batch.messages);
        std::ranges::move(batch.entries, std::back_inserter(all));
        batch.entries.clear();
      });
  speaker.finish();
  return all;
}

}  // namespace kumiko
