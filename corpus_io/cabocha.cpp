#include "corpus_io/cabocha.h"

#include "corpus_io/fields.h"

namespace kumiko {
namespace {

// MeCab quotes a feature that holds a comma.
std::string_view take_feature(std::string_view& features) {
  if (!skip(features, "\"")) return take_until(features, ',');
  const std::string_view feature = take_until(features, '"');
  skip(features, ",");
  return feature;
}

// Four levels of part of speech, conjugation type and form, lemma, reading.
bool read_features(std::string_view features, CabochaLine& line) {
  if (std::ranges::count(features, ',') < 6) return false;
  line.pos = features;
  for (int level = 0; level < 4; ++level) take_until(features, ',');
  Token& token = line.token;
  for (std::string_view* field :
       {&token.conjugation_type, &token.conjugation_form, &token.lemma, &token.reading}) {
    *field = take_feature(features);
  }
  return true;
}

// Reading, lemma, part of speech, conjugation type and form.
bool take_older_columns(std::string_view& columns, CabochaLine& line) {
  Token& token = line.token;
  if (std::ranges::count(columns, '\t') < 2) return false;
  for (std::string_view* field : {&token.reading, &token.lemma, &line.pos, &token.conjugation_type,
                                  &token.conjugation_form}) {
    *field = take_until(columns, '\t');
  }
  return !line.pos.empty();
}

bool is_name_tag(std::string_view column) {
  return column == "O" || column.starts_with("B-") || column.starts_with("I-");
}

}  // namespace

std::optional<CabochaLine> parse_cabocha_line(std::string_view line) {
  CabochaLine result;
  result.token.surface = take_until(line, '\t');
  if (result.token.surface.empty()) return std::nullopt;
  if (std::string_view rest = line; read_features(take_until(rest, '\t'), result)) {
    line = rest;
  } else if (!take_older_columns(line, result)) {
    return std::nullopt;
  }
  if (std::string_view rest = line; is_name_tag(trim_end(take_until(rest, '\t')))) {
    result.name_tag = trim_end(take_until(line, '\t'));
  }
  const std::string_view attributes = trim_end(trim_start(line));
  std::string_view rest = attributes;
  const std::string_view first = take_word(rest);
  if (result.name_tag.empty() && !is_one_of(first, "", "_") && !contains(first, "="))
    return std::nullopt;
  result.token.tags = attributes;
  return result;
}

}  // namespace kumiko
