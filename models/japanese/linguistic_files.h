#pragma once

// The formula files in which the Japanese task keeps its word lists and rules. They are compiled
// apart from a model's own formulas, so that the names of the two cannot collide. A trained model
// stores them.

#include <array>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/definitions.h"
#include "models/lexicon.h"

namespace kumiko::japanese {

// A predicate that the task takes from one of the files.
struct DefinedName {
  std::string_view name;
  std::string_view types;  // Separated by spaces.
  std::string_view file;
};

inline constexpr auto kDefinedFacts = std::to_array<DefinedName>({
    {"modality", "Int Modality", "endings.pml"},
    {"honorific", "Int Honorific", "endings.pml"},
    {"person", "Int Person", "persons.pml"},
});
// In the order that Voices, and then CueWords, take them.
inline constexpr auto kWordLists = std::to_array<DefinedName>({
    {"voiceWord", "VoiceGroup Lemma", "voices.pml"},
    {"voiceWordAfterTe", "VoiceGroup Lemma", "voices.pml"},
    {"voiceRule", "Int Voice VoiceGroup VoiceGroup", "voices.pml"},
    {"cueVerb", "VerbGroup Lemma", "words.pml"},
    {"cueMarker", "Int Lemma Lemma", "words.pml"},
    {"cueMarkerEnding", "Lemma", "words.pml"},
});
inline constexpr DefinedName kSaliencePoints{"saliencePoints", "Int Double", "salience.pml"};
inline constexpr DefinedName kSalienceFading{"salienceFading", "Double Double", "salience.pml"};

// The program's predicate of this name, if it is defined and has these types.
[[nodiscard]] std::optional<PredicateId> find_defined(const Program& program,
                                                      const DefinedName& wanted);

class LinguisticFiles : public Resource {
 public:
  [[nodiscard]] static const ResourceKind& kind();
  [[nodiscard]] static LinguisticFiles shipped();

  // For the sections of a trained model. One from release 0.1.0 has no such section. Its facts
  // read some words differently, and paid no heed to its own definition of isPred. This adds the
  // section, and keeps them so.
  static void add_to_trained(const Program& program, std::vector<TaskSection>& sections);

  // Compiles only the files that hold the `wanted` predicates. Throws InputError.
  [[nodiscard]] std::unique_ptr<Definitions> define(std::span<const DefinedName> wanted) const;

  [[nodiscard]] bool follows_own_predicates() const { return follows_own_predicates_; }
  [[nodiscard]] bool is_of_first_release() const { return is_of_first_release_; }

 private:
  static std::unique_ptr<Resource> load(std::string_view bytes);
  [[nodiscard]] std::string bytes() const;

  bool follows_own_predicates_ = true;
  bool is_of_first_release_ = false;
  std::vector<SourceFile> files_;
};

}  // namespace kumiko::japanese
