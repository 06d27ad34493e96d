#pragma once

// JSON Lines as data: each line is an object, whose keys are predicates.

#include <string>
#include <vector>

#include "base/line_stream.h"
#include "corpus_io/atoms/memory_world.h"
#include "corpus_io/formats.h"

namespace kumiko::tables {

// Cuts the next line that is not blank, and finds its id. False at the end of the file.
bool next_json_world(LineStream& lines, DocumentPiece& piece);

// Throws InputError. A value that is no table is an error only if a model reads it.
void read_json_world(const DocumentPiece& piece, atoms::MemoryWorld& tables);

// The keys and values of a line that read_json_world() has taken, each as JSON, less what an
// earlier inference reported. `name` is the key as text.
struct JsonMember {
  std::string name;
  std::string value;
};
[[nodiscard]] std::vector<JsonMember> members_of(const std::string& line);

}  // namespace kumiko::tables
