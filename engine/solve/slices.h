#pragma once

#include <cstdint>
#include <vector>

#include "engine/solve/components.h"
#include "engine/solve/staging.h"

namespace kumiko {

// A part of a network that can be solved by itself.
struct Slice {
  static constexpr std::uint32_t kFirstVariable = 2;  // Before it come the constants.

  Network network;
  Scores scores;
  std::vector<std::uint32_t> origins;  // By variable: its number in the whole network.
  std::uint32_t atoms_end = 0;         // The variables from here on are gates.

  void read(const Assignment& whole, Assignment& own) const {
    own = {0, 1};
    for (std::size_t v = kFirstVariable; v < origins.size(); ++v) own.push_back(whole[origins[v]]);
  }
  // Writes values of the slice's variables into those of the whole network.
  void write(const Assignment& own, Assignment& whole) const {
    for (std::size_t v = kFirstVariable; v < origins.size(); ++v) whole[origins[v]] = own[v];
  }
};

enum class Cut : std::uint8_t { stages, components_of_stages };

// Cuts a network into slices, in rising stage.
class Slices {
 public:
  // The grounding must stay as it is while its slices are in use.
  void cut(const Grounding& grounding, Cut cut);

  [[nodiscard]] std::uint32_t size() const { return members_.size(); }
  [[nodiscard]] std::uint32_t slice_of(std::uint32_t variable) const {
    return slices_[connections_.part_of(variable)];
  }
  [[nodiscard]] Value stage(std::uint32_t slice) const { return stages_[members_[slice][0].index]; }

  // Earlier stages are read from `values`.
  void copy(std::uint32_t slice, const Assignment& values, Slice& copied);

 private:
  enum class List : std::uint8_t { variables, clauses, constraints, pairs, counts, graphs };
  struct Member {
    List list;
    std::uint32_t index;
  };

  template <class Visit>
  void for_each_factor(Visit&& visit);
  void connect(Cut cut);

  const Grounding* grounding_ = nullptr;
  Connections connections_;
  std::vector<std::uint32_t> slices_;  // By connected part.
  Lists<Member> members_;              // By slice, the variables first.
  Staging stages_;
  std::vector<Literal> literals_;
};

}  // namespace kumiko
