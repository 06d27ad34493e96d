#include "workbench/errors/errors.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "workbench/errors/slot_describer.h"
#include "workbench/errors/slot_facts.h"

namespace kumiko {
namespace {

void keep_slots_with(std::string fact, const Symbols& names, std::vector<Slot>& slots) {
  std::erase(fact, ' ');
  const auto is_it = [&](std::uint32_t id) {
    std::string name(names[id]);
    std::erase(name, ' ');
    return name == fact;
  };
  std::uint32_t id = 0;
  while (id < names.size() && !is_it(id)) ++id;
  if (id == names.size()) {
    throw UsageError(fmt::format("{}: no slot has {}; spell it as the table of facts does",
                                 option("fact"), fact));
  }
  std::erase_if(slots,
                [&](const Slot& slot) { return !std::ranges::binary_search(slot.facts, id); });
}

void list_mistakes(const Page& page, std::span<const Slot> slots, const ErrorsRequest& request,
                   ErrorAnalysis& result) {
  std::map<std::pair<std::string_view, std::string_view>, MistakesOfKind> kinds;
  std::optional<SlotDescriber> describer;
  std::size_t described = page.documents.size();
  for (const Slot& slot : slots) {
    const Mark& mark = *slot.mark;
    // A word is its own label, which would give each one a row.
    const std::string_view label = mark.label == mark.text ? std::string_view() : mark.label;
    MistakesOfKind& kind =
        kinds.try_emplace({mark.kind, label}, MistakesOfKind{mark.kind, std::string(label)})
            .first->second;
    result.has_arcs = mark.is_arc();
    ++kind.count.slots;
    ++result.count.slots;
    if (!slot.is_shown) continue;
    if (described != slot.document) {
      describer.emplace(page.documents[slot.document], request.filter.show);
      described = slot.document;
    }
    const SlotFault fault = describer->fault_in(slot);
    ++kind.by_fault[static_cast<std::size_t>(fault)];
    ++kind.count.mistakes;
    ++result.count.mistakes;
    if (std::ssize(result.mistakes) == request.most_mistakes) continue;
    result.mistakes.push_back(describer->describe(slot));
  }
  for (auto& [key, kind] : kinds) {
    if (kind.count.mistakes > 0) result.kinds.push_back(std::move(kind));
  }
  std::ranges::stable_sort(result.kinds, std::greater(),
                           [](const MistakesOfKind& kind) { return kind.count.mistakes; });
}

// Both are sorted lists of mistakes.
bool are_nearly_the_same(const std::vector<std::size_t>& one,
                         const std::vector<std::size_t>& other) {
  constexpr double kLeastShare = 0.75;
  std::vector<std::size_t> both;
  std::ranges::set_intersection(one, other, std::back_inserter(both));
  return static_cast<double>(both.size()) >=
         kLeastShare * static_cast<double>(one.size() + other.size() - both.size());
}

// The commonest facts of mistakes are those that every slot has, such as phrase(a). So a fact is
// ranked by how many more mistakes it has than the average would give it, which is the "weighted
// relative accuracy" of subgroup discovery. Models define many facts that say nearly the same, and
// only the first of those is kept.
std::vector<SharedFact> most_shared_facts(std::span<const Slot> slots, const Symbols& names,
                                          MistakeCount all, int most) {
  struct Candidate {
    SharedFact fact;
    std::vector<std::size_t> mistakes;
  };
  std::vector<Candidate> candidates(names.size());
  for (std::size_t i = 0; i < slots.size(); ++i) {
    for (const std::uint32_t id : slots[i].facts) {
      ++candidates[id].fact.count.slots;
      if (slots[i].is_shown) candidates[id].mistakes.push_back(i);
    }
  }
  for (std::size_t id = 0; id < candidates.size(); ++id) {
    auto& [fact, mistakes] = candidates[id];
    if (mistakes.size() < 2) continue;
    fact.text = names[id];
    fact.count.mistakes = mistakes.size();
    fact.excess =
        static_cast<double>(mistakes.size()) -
        static_cast<double>(fact.count.slots * all.mistakes) / static_cast<double>(all.slots);
  }
  std::erase_if(candidates, [](const Candidate& one) { return one.fact.excess < 1; });
  std::ranges::sort(candidates, {}, [](const Candidate& one) {
    return std::tuple(-one.fact.excess, one.fact.text.size(), std::string_view(one.fact.text));
  });
  std::vector<const Candidate*> kept;
  std::vector<SharedFact> facts;
  for (const Candidate& candidate : candidates) {
    if (std::ssize(kept) == most) break;
    const auto repeats = [&](const Candidate* earlier) {
      return are_nearly_the_same(earlier->mistakes, candidate.mistakes);
    };
    if (std::ranges::any_of(kept, repeats)) continue;
    kept.push_back(&candidate);
    facts.push_back(candidate.fact);
  }
  return facts;
}

}  // namespace

ErrorAnalysis analyse_errors(const ErrorsRequest& request, const Listener& listener) {
  if (request.filter.show != Shown::errors && request.baseline.empty()) {
    throw UsageError("only a baseline tells what is mended or broken; name one with " +
                     option("against"));
  }
  CompareRequest run = request.run;
  run.balance = Balance::no;
  run.model.files = {fmt::to_string(fmt::join(run.model.files, "+"))};
  if (!request.baseline.empty()) run.model.files.insert(run.model.files.begin(), request.baseline);
  ErrorAnalysis result;
  run.study = [&](const TestedSystems& tested) {
    std::vector<Slot> slots = slots_of(tested.page, request.filter);
    const Symbols names = add_facts(tested, slots);
    if (!request.filter.fact.empty()) keep_slots_with(request.filter.fact, names, slots);
    list_mistakes(tested.page, slots, request, result);
    result.facts = most_shared_facts(slots, names, result.count, request.most_facts);
  };
  Comparison comparison = compare(run, listener);
  comparison.page = {};
  result.comparison = std::move(comparison);
  return result;
}

}  // namespace kumiko
