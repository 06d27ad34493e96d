#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "corpus_io/formats.h"
#include "engine/world/answer.h"
#include "engine/world/world.h"

namespace kumiko {

namespace atoms {
class MemoryWorld;
}
namespace text {
struct Part;
}

// One document or plain world, as cut from the data.
struct Entry {
  DocumentPiece piece;
  std::size_t index = 0;   // Among those that were picked.
  std::size_t file = 0;    // In Data::files.
  bool anonymous = false;  // Its id is only its number, and its place in the output says the same.
  const Document* in_memory = nullptr;
  Document parsed;
  // Of a plain world that came as values, or was parsed from another format than .atoms. Its piece
  // has text, as a .atoms file would, only after load_entries().
  std::shared_ptr<const atoms::MemoryWorld> tables;
  // Until it is parsed, for a world whose rows lie in several files.
  std::function<void(atoms::MemoryWorld&)> read_later;
  std::shared_ptr<const text::Part> plain_text;  // In place of all the above, for `analyse`.

  // For formats of documents, after DataFormat::parse().
  [[nodiscard]] const Document& document() const {
    return in_memory != nullptr ? *in_memory : parsed;
  }
};

// Which of the data's labels are read.
enum class LabelUse : std::uint8_t {
  inference,  // Only the given ones.
  scoring,    // Facts as in inference; the record also keeps what its scorer needs.
  training,
};

// An entry with its worlds and their answers. Reusing one saves their memory.
class Record : public Entry {
 public:
  void resize(std::size_t worlds, const Program& program, const Vocabulary& vocabulary) {
    while (worlds_.size() < worlds) worlds_.emplace_back(program, vocabulary);
    answers_.resize(worlds_.size());
    size_ = worlds;
  }

  [[nodiscard]] std::span<World> worlds() { return {worlds_.data(), size_}; }
  [[nodiscard]] std::span<const World> worlds() const { return {worlds_.data(), size_}; }
  [[nodiscard]] std::span<Answer> answers() { return {answers_.data(), size_}; }
  [[nodiscard]] std::span<const Answer> answers() const { return {answers_.data(), size_}; }

  Analysis analysis;  // What the answers say of a document.

 private:
  std::vector<World> worlds_;
  std::vector<Answer> answers_;
  std::size_t size_ = 0;
};

}  // namespace kumiko
