#pragma once

// What a task knows beyond the document in hand. Each resource is made once as bytes, which a
// trained model stores, and is only ever used as loaded from them. So training and inference cannot
// see different things.

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/task.h"

namespace kumiko {

struct Resource {
  virtual ~Resource() = default;
};

class Lexicon;

struct ResourceInput {
  const Program& program;
  std::span<const Document> training;
  const NamedValues& options;
  const Lexicon& lexicon;  // Holds what the resource needs.
};

struct ResourceKind {
  std::string_view name;
  std::uint32_t version;  // Raise it whenever the bytes, or their meaning, change.
  bool counted;           // Made from training documents.
  std::vector<const ResourceKind*> needs;
  std::vector<TaskOption> options;
  std::string (*make)(const ResourceInput& input);
  // Null if the bytes are damaged.
  std::unique_ptr<Resource> (*load)(std::string_view bytes);
};

class Lexicon {
 public:
  // Loads `kinds`, and all that they need, from `sections`. One that is not there is made and
  // appended, unless it is counted and `training` is null. Throws InputError.
  Lexicon(std::span<const ResourceKind* const> kinds, std::vector<TaskSection>& sections,
          const Program& program, const NamedValues& options,
          const std::span<const Document>* training);

  // T is a Resource with a static kind(), which must be among those loaded.
  template <class T>
  [[nodiscard]] const T& get() const {
    return static_cast<const T&>(*loaded_.at(&T::kind()));
  }

 private:
  std::map<const ResourceKind*, std::unique_ptr<Resource>> loaded_;
};

// `kinds` and all that they need, each once and after its needs.
[[nodiscard]] std::vector<const ResourceKind*> with_needs(
    std::span<const ResourceKind* const> kinds);

}  // namespace kumiko
