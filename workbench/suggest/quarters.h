#pragma once

#include <array>
#include <deque>
#include <span>

#include "runtime/data/graph_part.h"
#include "runtime/data/held_data.h"
#include "workbench/suggest/suggest.h"

namespace kumiko::suggestion {

// The data, read once and cut into quarters: by its documents or worlds, or by a graph's nodes.
class Quarters {
 public:
  static constexpr std::size_t kCount = 4;
  static constexpr std::size_t kLast = kCount - 1;  // Nothing is chosen by it.

  // Throws InputError and UsageError.
  Quarters(const SuggestRequest& request, const Data& data, const LoadedModel& model,
           const Listener& listener);

  [[nodiscard]] Data all() const { return held_.data(); }
  [[nodiscard]] Data held_out(std::size_t quarter);
  // What a model may learn from if it is to answer that quarter: all others but the last.
  [[nodiscard]] Data training_for(std::size_t quarter);

  [[nodiscard]] std::size_t size_of(std::size_t quarter) const { return names_[quarter].size(); }

 private:
  [[nodiscard]] std::vector<std::string> names_outside(std::size_t quarter) const;
  [[nodiscard]] Data part(std::vector<std::string> names, std::vector<std::string> given);

  HeldData held_;
  std::vector<std::string> split_;
  std::array<std::vector<std::string>, kCount> names_;  // Ids or nodes.
  std::deque<GraphPart> graph_parts_;
};

}  // namespace kumiko::suggestion
