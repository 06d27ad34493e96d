#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "models/definitions.h"

namespace kumiko::japanese {

enum class VerbGroup : std::uint8_t {
  light,
  intransitive,
  befalling,
  giving,
  placing,
  acted_by_things
};

// The lists that words.pml describes.
class CueWords {
 public:
  struct Marker {
    std::string name;
    std::vector<std::string> particles;
    bool may_end_a_particle = false;

    [[nodiscard]] bool is_shown_by(std::string_view particle) const;
  };

  CueWords() = default;
  CueWords(const DefinedTable& verbs, const DefinedTable& markers,
           const DefinedTable& marker_endings);

  [[nodiscard]] bool is_in(VerbGroup group, std::string_view verb) const;
  // In rising rank.
  [[nodiscard]] const std::vector<Marker>& markers() const { return markers_; }

 private:
  Symbols verbs_;
  std::vector<unsigned> groups_;  // By verb, a bit for each group.
  std::vector<Marker> markers_;
};

}  // namespace kumiko::japanese
