#pragma once

// Files with a token to a line and a blank line between worlds, as CoNLL-2003 and CRFsuite have.

#include <string>

#include "base/line_stream.h"
#include "corpus_io/atoms/memory_world.h"
#include "corpus_io/formats.h"
#include "engine/world/answer.h"
#include "engine/world/world.h"

namespace kumiko::tables {

// Cuts the next world from `lines`, with the remarks before it and the blank lines after it. False
// at the end of the file.
bool next_column_world(LineStream& lines, DocumentPiece& piece);

// Makes a table of each column: the token's number, and the cell. Throws InputError.
void read_columns(const DocumentPiece& piece, atoms::MemoryWorld& tables);

// Appends the piece with the answer in the columns of hidden predicates, which it gains if it lacks
// them. `tables` were read from it. Throws InputError and UsageError.
void write_columns(const Program& program, const DocumentPiece& piece,
                   const atoms::MemoryWorld& tables, const World& world, const Answer& answer,
                   std::string& out);

}  // namespace kumiko::tables
