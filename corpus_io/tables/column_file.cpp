#include "corpus_io/tables/column_file.h"

#include <fmt/core.h>

#include <utility>

#include "corpus_io/atoms/syntax.h"
#include "corpus_io/atoms/table_names.h"
#include "corpus_io/fields.h"

namespace kumiko::tables {
namespace {

using Cells = std::vector<std::string_view>;

// A token may be '#' too, so only these are remarks whatever follows them.
bool is_remark(std::string_view line) {
  return line.starts_with("-DOCSTART-") ||
         (line.starts_with("# ") && contains(line, " = ") && !contains(line, "\t"));
}

// With tabs, a cell may hold spaces.
void split_cells(std::string_view line, bool by_tabs, Cells& cells) {
  for (line = trim_end(by_tabs ? line : trim_start(line)); !line.empty();) {
    cells.push_back(by_tabs ? trim_end(trim_start(take_until(line, '\t'))) : take_word(line));
    if (!by_tabs) line = trim_start(line);
  }
}

struct TokenLine {
  std::size_t number = 0;
  std::size_t first_cell = 0;
  std::size_t width = 0;
};

std::vector<TokenLine> find_tokens(const DocumentPiece& piece, Cells& cells) {
  const bool by_tabs = contains(piece.text, "\t");
  std::vector<TokenLine> tokens;
  std::string_view rest = piece.text;
  for (std::size_t number = piece.first_line; !rest.empty(); ++number) {
    const std::string_view line = take_line(rest);
    if (is_blank_line(line) || (tokens.empty() && is_remark(line))) continue;
    if (contains(line, "\r")) throw InputError({piece.file, number}, atoms::kLoneCarriageReturns);
    const std::size_t first = cells.size();
    split_cells(line, by_tabs, cells);
    tokens.push_back({number, first, cells.size() - first});
  }
  const auto is_comment = [&](const TokenLine& token) {
    return cells[token.first_cell].starts_with('#') && token.width != tokens.back().width;
  };
  tokens.erase(tokens.begin(), std::ranges::find_if_not(tokens, is_comment));
  return tokens;
}

// By token. A token without a label gets "_", and one with several has them joined by '|'.
std::vector<std::string> labels_of(const Program& program, PredicateId id, std::size_t tokens,
                                   const World& world, const Answer& answer, bool by_tabs) {
  std::vector<std::string> labels(tokens);
  const TypeId type = program.predicates[id].types[1];
  for (std::size_t row = 0; has_answer(answer.status) && row < answer.atoms[id].size(); ++row) {
    const Tuple atom = answer.atoms[id][row];
    const std::string text =
        is_symbolic(type) ? std::string(world.text(type, atom[1])) : world.spell(type, atom[1]);
    if (atom[0] < 0 || std::cmp_greater_equal(atom[0], tokens) || text.empty() ||
        text.find_first_of(by_tabs ? "\t\r\n" : " \t\r\n") != std::string::npos) {
      throw InputError(world.position,
                       fmt::format("these columns have no place for {}; use {}",
                                   world.spell_atom(id, atom), option("to", "jsonl")));
    }
    labels[atom[0]].append(labels[atom[0]].empty() ? "" : "|").append(text);
  }
  std::ranges::replace(labels, std::string(), std::string("_"));
  return labels;
}

}  // namespace

bool next_column_world(LineStream& lines, DocumentPiece& piece) {
  piece.id.clear();
  piece.text.clear();
  piece.file = lines.file();
  piece.first_line = lines.number();
  bool has_tokens = false;
  bool has_ended = false;
  for (std::string_view line; !(line = lines.peek()).empty(); lines.pop()) {
    if (is_blank_line(line)) {
      has_ended = has_tokens;
    } else if (has_ended) {
      break;
    } else if (has_tokens || !is_remark(line)) {
      has_tokens = true;
    } else if (std::string_view id = line; skip(id, "# id = ") || skip(id, "# sent_id = ")) {
      piece.id = trim_end(take_line(id));
    }
    piece.text += line;
  }
  return has_tokens;
}

void read_columns(const DocumentPiece& piece, atoms::MemoryWorld& tables) {
  Cells cells;
  const std::vector<TokenLine> tokens = find_tokens(piece, cells);
  tables.start("", atoms::MemoryWorld::Origin::columns);
  tables.reserve(cells.size(), 2 * cells.size(), piece.text.size());
  tables.take_texts_from(piece.text);
  // Tokens drop out as their lines end, so that one long line does not cost a pass over all.
  std::vector<std::size_t> left(tokens.size());
  for (std::size_t i = 0; i < left.size(); ++i) left[i] = i;
  for (std::size_t column = 0; !left.empty(); ++column) {
    tables.start_table("column" + std::to_string(column + 1));
    for (const std::size_t i : left) {
      const std::string_view cell = cells[tokens[i].first_cell + column];
      if (cell.empty()) {
        throw InputError({piece.file, tokens[i].number},
                         fmt::format("column {} is empty; write _ there", column + 1));
      }
      tables.add_number(static_cast<double>(i));
      tables.add_text(cell);
      tables.end_row(tokens[i].number);
    }
    std::erase_if(left, [&](std::size_t i) { return tokens[i].width == column + 1; });
  }
}

void write_columns(const Program& program, const DocumentPiece& piece,
                   const atoms::MemoryWorld& tables, const World& world, const Answer& answer,
                   std::string& out) {
  const std::string& text = tables.source_text();
  const bool by_tabs = contains(text, "\t") || tables.tables().size() == 1;
  const std::size_t tokens = tables.tables()[0].end_row;
  const auto& columns = program.columns.predicates;
  std::vector<std::pair<std::size_t, std::vector<std::string>>> labels;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (!columns[column] || !program.predicates[*columns[column]].is_unknown()) continue;
    labels.emplace_back(column,
                        labels_of(program, *columns[column], tokens, world, answer, by_tabs));
  }
  if (labels.empty()) {
    throw UsageError("`columns:` names no hidden predicate, so the answers need " +
                     option("to", "jsonl"));
  }
  const bool has_labels = atoms::has_label_columns(program, tables);
  Cells cells;
  std::string_view rest = text;
  for (std::size_t number = piece.first_line, token = 0; !rest.empty(); ++number) {
    const std::string_view line = take_line(rest);
    if (token == tokens || tables.line(token) != number) {
      out.append(line).append(1, '\n');
      continue;
    }
    cells.clear();
    split_cells(line, by_tabs, cells);
    for (const auto& [column, by_token] : labels) {
      if (!has_labels) cells.emplace(cells.begin() + static_cast<std::ptrdiff_t>(column));
      cells[column] = by_token[token];
    }
    for (const std::string_view cell : cells) out.append(cell).append(1, by_tabs ? '\t' : ' ');
    out.back() = '\n';
    ++token;
  }
  // The next world may come from another file.
  if (!out.ends_with("\n\n")) out += '\n';
}

}  // namespace kumiko::tables
