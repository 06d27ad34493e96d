#include "models/shipped.h"

#include <array>

namespace kumiko {
namespace {

struct EmbeddedFile {
  std::string_view path;
  std::string_view text;
};

constexpr auto kFiles = std::to_array<EmbeddedFile>({
#include "shipped_files.inc"
});

constexpr auto kModels = std::to_array<ShippedModel>({
    {"joint", "joint/model.pml",
     "All arguments of a document, decided together; the one to start with"},
    {"joint-neural", "joint/neural.pml",
     "joint, with the scores of a pretrained encoder; kumiko.neural trains it"},
    {"event-nouns", "joint/event-nouns.pml", "joint, and the arguments of nouns such as 設置"},
    {"coreference", "joint/coreference.pml", "joint, and which phrases name the same thing"},
    {"bridging", "joint/bridging.pml", "joint, and what each noun belongs to"},
    {"cohesion", "joint/cohesion.pml", "joint with event nouns, coreference and bridging"},
    {"pas-local", "pas/local.pml",
     "Arguments within the sentence, each decided alone (Yoshikawa et al.)"},
    {"pas-global", "pas/global.pml",
     "Arguments within the sentence, decided together (Yoshikawa et al.)"},
    {"pas-paper", "pas/paper.pml", "pas-local and the paper's table 3, as printed"},
    {"pas-one-label", "pas/one-label.pml", "pas-paper, with one case to a pair hard"},
    {"pas-one-filler", "pas/one-filler.pml", "pas-one-label, and one filler to a case"},
    {"case-frame", "case-frame/model.pml",
     "Omitted arguments across sentences, with case frames (Sasano and Kurohashi)"},
    {"case-frame-plus", "case-frame/plus.pml",
     "case-frame, with features that the paper does not have"},
    {"ja-words", "parser/words.pml", "Where the words of Japanese text begin"},
    {"ja-tags", "parser/tags.pml", "Which of the dictionary's entries each word is"},
    {"ja-phrases", "parser/phrases.pml", "Bunsetsu and base phrases"},
    {"ja-names", "parser/names.pml", "Named entities"},
    {"ja-dependencies", "parser/dependencies.pml", "Dependencies, as a tree without crossings"},
    {"srl-local", "srl/local.pml", "Semantic roles in CoNLL files, each decided alone"},
    {"srl-global", "srl/global.pml", "Semantic roles in CoNLL files, decided together"},
});

}  // namespace

std::span<const ShippedModel> shipped_models() { return kModels; }

std::optional<SourceFile> find_shipped(std::string_view name) {
  std::string_view path;
  if (name.starts_with(kShippedPrefix)) path = name.substr(kShippedPrefix.size());
  for (const ShippedModel& model : kModels) {
    if (model.name == name) path = model.path;
  }
  for (const EmbeddedFile& file : kFiles) {
    if (file.path != path) continue;
    return SourceFile{.name = std::string(kShippedPrefix).append(path),
                      .text = std::string(file.text)};
  }
  return std::nullopt;
}

}  // namespace kumiko
