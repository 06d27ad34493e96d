#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "corpus_io/document.h"
#include "models/japanese/entities.h"

namespace kumiko {

// The relation from a noun to what it belongs to, as the corpora spell it.
inline constexpr std::string_view kBridging = "ノ";

// A phrase, or else an exophoric referent without its number.
struct Filler {
  int phrase = kNoIndex;
  std::string_view referent;

  bool operator==(const Filler&) const = default;
};

enum class ArgumentCategory : std::uint8_t {
  overt,        // Depends on the predicate, and its case particle says the case.
  dep,          // Any other direct dependency, either way.
  zero_within,  // Elsewhere in the predicate's sentence.
  zero_across,  // In an earlier sentence.
  exophora,
};
inline constexpr int kArgumentCategories = 5;

[[nodiscard]] ArgumentCategory category_of(const Document& document, int predicate,
                                           std::string_view case_name, const Filler& filler);

struct GoldArgument {
  Filler filler;
  ArgumentCategory category;
};

// The right answers for each slot (predicate, case) of a document. Both lists leave out optional
// arguments, referents not in `referents`, the predicate itself and phrases of later sentences.
// The document and the referents must outlive this.
class GoldArguments {
 public:
  GoldArguments(const Document& document, std::span<const std::string> referents)
      : GoldArguments(document, document.relations, referents) {}
  // With `relations`, which must outlive this too, in place of the document's own.
  GoldArguments(const Document& document, std::span<const Arc> relations,
                std::span<const std::string> referents);

  // The arguments annotated with exactly this case, in file order. If there is one, a system must
  // fill the slot.
  [[nodiscard]] std::vector<GoldArgument> strict(int predicate, std::string_view case_name) const;
  // Every answer that counts as right: those, the ≒ ones, what corefers with any of them, and for
  // ガ and ノ the same of 判ガ and ノ？. No filler comes twice. A chain of coreference can be as
  // long as the text, so only its phrases `within` the range are listed.
  [[nodiscard]] std::vector<GoldArgument> accepted(int predicate, std::string_view case_name,
                                                   IndexRange within) const;
  // The entry of that list for one filler, if it has one.
  [[nodiscard]] std::optional<GoldArgument> accepts(int predicate, std::string_view case_name,
                                                    const Filler& filler) const;

  // Whether the lists could hold `filler`.
  [[nodiscard]] bool is_scored(int predicate, const Filler& filler) const;
  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const Entities& entities() const { return entities_; }

 private:
  void add_accepted(int predicate, std::string_view case_name, IndexRange within,
                    std::vector<GoldArgument>& list) const;

  void add(int predicate, std::string_view case_name, const Filler& filler,
           std::vector<GoldArgument>& list) const;

  const Document& document_;
  std::span<const Arc> relations_;
  std::span<const std::string> referents_;
  Entities entities_;
};

[[nodiscard]] Filler filler_of(const Arc& relation);

}  // namespace kumiko
