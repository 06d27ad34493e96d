#include "runtime/data/spans.h"

#include <algorithm>

namespace kumiko {
namespace {

struct SpanTag {
  char role = 0;  // 0 if it is no such tag.
  std::string_view type;
};

SpanTag read_span_tag(std::string_view tag) {
  if (tag == "O" || tag == "B" || tag == "I") return {tag[0]};
  const bool is_typed = tag.size() > 2 && (tag[1] == '-' || tag[1] == '_') &&
                        std::string_view("BIESLU").find(tag[0]) != std::string_view::npos;
  return is_typed ? SpanTag{tag[0], tag.substr(2)} : SpanTag{};
}

void append_spans(const std::string& predicate, std::vector<std::pair<int, std::string>> tags,
                  std::vector<PlainAtom>& atoms) {
  std::ranges::sort(tags);
  bool is_open = false;
  for (std::size_t i = 0; i < tags.size(); ++i) {
    const auto& [token, text] = tags[i];
    SpanTag tag = read_span_tag(text);
    // A system may give a tag that the gold data never has. It is then a span by itself.
    if (tag.role == 0) tag = {'S', text};
    const bool continues = is_open && (tag.role == 'I' || tag.role == 'E' || tag.role == 'L') &&
                           tags[i - 1].first == std::int64_t{token} - 1 &&
                           atoms.back().fields[2] == tag.type;
    if (continues) {
      atoms.back().fields[1] = std::to_string(token);
    } else if (tag.role != 'O') {
      atoms.push_back(
          {predicate, {std::to_string(token), std::to_string(token), std::string(tag.type)}});
    }
    is_open = tag.role == 'B' || tag.role == 'I';
  }
}

}  // namespace

void TagSurvey::add(std::string_view tag) {
  const auto [role, type] = read_span_tag(tag);
  is_ruled_out_ |= role == 0;
  has_typed_start_ |= !type.empty() && (role == 'B' || role == 'I');
  has_plain_start_ |= tag == "B";
  has_plain_inside_ |= tag == "I";
}

void TagSurvey::add(const PlainAtom& atom) {
  add(atom.fields.size() == 2 && atom.integer(0) ? std::string_view(atom.fields[1]) : "");
}

std::vector<PlainAtom> with_spans(std::vector<PlainAtom> atoms,
                                  std::span<const std::string> predicates) {
  for (const std::string& predicate : predicates) {
    std::vector<std::pair<int, std::string>> tags;
    std::erase_if(atoms, [&](const PlainAtom& atom) {
      const std::optional<int> token = atom.integer(0);
      if (atom.predicate != predicate || atom.fields.size() != 2 || !token) return false;
      tags.emplace_back(*token, atom.fields[1]);
      return true;
    });
    append_spans(predicate, std::move(tags), atoms);
  }
  if (!predicates.empty()) std::ranges::sort(atoms);
  atoms.erase(std::unique(atoms.begin(), atoms.end()), atoms.end());
  return atoms;
}

}  // namespace kumiko
