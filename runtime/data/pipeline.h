#pragma once

// Streams entries through all threads in batches. Cutting the text and finishing a batch are serial
// and in input order; all else is parallel. A fixed number of batches bounds the memory.

#include <functional>
#include <vector>

#include "runtime/data/source.h"

namespace kumiko {

// How many batches can be under way.
[[nodiscard]] std::size_t batch_slots();

struct Stages {
  // In parallel, but never twice at once with one slot. It may take the entry's contents.
  std::function<void(std::size_t slot, Entry& entry)> work;
  // For each batch, when its entries have been worked on.
  std::function<void(std::size_t slot)> finish;
  // How many entries are finished.
  std::function<void(std::size_t)> progress;
};

// If reading or `work` throws, the entries before the faulty one are finished first. So the error
// that comes out is the first in the input, on any number of threads.
// `next` is as Source::next().
void run_pipeline(const std::function<bool(Entry&)>& next, const Stages& stages);

struct NoState {};

// The same with a State for each slot: work(Entry&, State&) and finish(State&).
template <class State, class Entries, class Work, class Finish>
void stream(Entries& source, const Listener& listener, std::string_view verb, Work&& work,
            Finish&& finish) {
  // Apart, so that threads do not share a cache line.
  struct alignas(128) Slot {
    State state;
  };
  std::vector<Slot> slots(batch_slots());
  run_pipeline([&](Entry& entry) { return source.next(entry); },
               {[&](std::size_t slot, Entry& entry) { work(entry, slots[slot].state); },
                [&](std::size_t slot) { finish(slots[slot].state); },
                [&](std::size_t done) { listener.progress(verb, done); }});
}

// All the entries, parsed.
[[nodiscard]] std::vector<Entry> load_entries(Source& source, const Listener& listener);

}  // namespace kumiko
