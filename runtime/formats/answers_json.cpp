// Answers as lines of JSON.

#include "base/json.h"
#include "corpus_io/tables/json_lines.h"
#include "runtime/formats/answers.h"
#include "runtime/formats/kept_answers.h"

namespace kumiko {
namespace {

Json json_of(const World& world, TypeId type, Value value) {
  if (type == kIntType) return value;
  if (type == kDoubleType) return to_real(value);
  return world.text(type, value);
}

void add_outcome(std::span<const Answer> answers, Json& json) {
  const auto [status, score, bound] = outcome_of(answers);
  json["status"] = name_of(status);
  if (has_answer(status)) json["score"] = score;
  if (status == Status::limit_reached) json["bound"] = bound;
}

// A row's number, if there are any, follows its arguments. An infinite one becomes null.
Json json_of(const World& world, const Predicate& predicate, const Table& atoms,
             std::span<const double> numbers = {}) {
  Json rows = Json::array();
  for (std::size_t row = 0; row < atoms.size(); ++row) {
    Json& cells = rows.emplace_back(Json::array());
    for (std::size_t i = 0; i < predicate.types.size(); ++i) {
      cells.push_back(json_of(world, predicate.types[i], atoms[row][i]));
    }
    if (!numbers.empty()) cells.push_back(numbers[row]);
  }
  return rows;
}

Json json_of(const Program& program, const World& world, const std::vector<Table>& atoms) {
  Json json = Json::object();
  for (PredicateId id = 0; id < program.predicates.size(); ++id) {
    const Predicate& predicate = program.predicates[id];
    if (predicate.is_unknown()) json[predicate.name] = json_of(world, predicate, atoms[id]);
  }
  return json;
}

Json json_of(const Program& program, const World& world, const Answer& answer) {
  Json json{{"id", world.name}};
  add_outcome({&answer, 1}, json);
  json["atoms"] =
      has_answer(answer.status) ? json_of(program, world, answer.atoms) : Json::object();
  for (const auto& [name, others] :
       {std::pair("runners_up", &answer.runners_up), std::pair("samples", &answer.samples)}) {
    for (const RunnerUp& other : *others) {
      json[name].push_back(
          {{"score", other.score}, {"atoms", json_of(program, world, other.atoms)}});
    }
  }
  if (answer.summation) {
    const auto [precision, largest_error, log_partition] = *answer.summation;
    json["precision"] = name_of(precision);
    if (precision == Precision::exact) json["log_z"] = log_partition;
    if (precision != Precision::exact) json["largest_error"] = largest_error;
  }
  for (PredicateId id = 0; id < program.predicates.size() && has_answer(answer.status); ++id) {
    const Predicate& predicate = program.predicates[id];
    if (!predicate.is_unknown()) continue;
    if (!answer.marginals.empty()) {
      const auto& [atoms, probabilities, errors] = answer.marginals[id];
      json["marginals"][predicate.name] = json_of(world, predicate, atoms, probabilities);
      if (json.contains("largest_error")) {
        json["errors"][predicate.name] = json_of(world, predicate, atoms, errors);
      }
    }
    if (!answer.margins.empty()) {
      json["margins"][predicate.name] =
          json_of(world, predicate, answer.atoms[id], answer.margins[id]);
    }
  }
  return json;
}

Json json_of(const Document& document, const Arc& relation) {
  Json json{{"predicate",
             relation.source -
                 document.sentences[document.phrases[relation.source].sentence].phrases.begin},
            {"type", relation.type}};
  if (relation.is_exophoric()) {
    json["referent"] = relation.referent;
  } else {
    const Phrase& target = document.phrases[relation.target];
    json["sentence"] = target.sentence;
    json["phrase"] = relation.target - document.sentences[target.sentence].phrases.begin;
    json["text"] = document.surface(target.tokens);
  }
  if (relation.confidence >= 0) json["confidence"] = relation.confidence;
  return json;
}

// Tokens and phrases are numbered within their sentence.
Json json_of(const Document& document, const Sentence& sentence,
             const std::vector<std::vector<const Arc*>>& relations) {
  Json tokens = Json::array();
  for (const Token& token : document.tokens_in(sentence.tokens)) tokens.push_back(token.surface);
  Json phrases = Json::array();
  Json analysis = Json::array();
  for (int index = sentence.phrases.begin; index < sentence.phrases.end; ++index) {
    const Phrase& phrase = document.phrases[index];
    phrases.push_back(
        {{"text", document.surface(phrase.tokens)},
         {"begin", phrase.tokens.begin - sentence.tokens.begin},
         {"end", phrase.tokens.end - sentence.tokens.begin},
         {"head", phrase.head == kNoIndex ? kNoIndex : phrase.head - sentence.phrases.begin}});
    for (const Arc* relation : relations[index]) analysis.push_back(json_of(document, *relation));
  }
  return {{"id", sentence.id},
          {"tokens", std::move(tokens)},
          {"phrases", std::move(phrases)},
          {"relations", std::move(analysis)}};
}

Json json_of_sentences(const Record& record) {
  const Document& document = record.document();
  const auto relations = relations_by_phrase(document, record.analysis.relations);
  Json sentences = Json::array();
  for (const Sentence& sentence : document.sentences) {
    sentences.push_back(json_of(document, sentence, relations));
  }
  for (const Analysis::Predicate& predicate : record.analysis.predicates) {
    const int sentence = document.phrases[predicate.phrase].sentence;
    sentences[sentence]["predicates"].push_back(predicate.phrase -
                                                document.sentences[sentence].phrases.begin);
  }
  return sentences;
}

// Rows of an Int and a value become a flat list again, if the data has its own rows of the
// predicate so, or has none of them and some other sequence.
Json in_form_of_data(const atoms::MemoryWorld& data, const std::string& predicate, Json rows) {
  std::size_t length = 0;
  for (const atoms::MemoryWorld::Table& table : data.tables()) {
    if (table.size() == 0) continue;
    if (table.name == predicate && !table.is_sequence) return rows;
    const auto last = data.row(table.end_row - 1);
    if (!table.is_sequence || last.empty() || !last[0].is_int() || last[0].number < 0) continue;
    length = std::max(length, static_cast<std::size_t>(last[0].number) + 1);
  }
  constexpr std::size_t kLongestList = kMaxLineBytes / 2;
  if (rows.empty() || length > kLongestList) return rows;
  Json list(length, nullptr);
  for (const Json& row : rows) {
    const bool fits =
        row.size() == 2 && row[0].is_number_integer() && row[0] >= 0 && row[0] < length;
    if (!fits || !list[row[0].get<std::size_t>()].is_null()) return rows;
    list[row[0].get<std::size_t>()] = row[1];
  }
  return list;
}

}  // namespace

void append_to_own_line(const Program& program, const Record& record, std::string& out) {
  Json report = json_of(program, record.worlds()[0], record.answers()[0]);
  Json answer = std::move(report["atoms"]);
  report.erase("atoms");
  report.erase("id");
  std::string line;
  const auto add = [&](const std::string& key, const std::string& value) {
    line.append(1, line.empty() ? '{' : ',').append(Json(key).dump()).append(1, ':').append(value);
    report.erase(key);
  };
  for (const auto& [key, value] : tables::members_of(record.tables->source_text())) {
    const std::optional<PredicateId> id = program.find_predicate(key);
    if (!id || !program.predicates[*id].is_unknown()) add(key, value);
  }
  for (const auto& [key, rows] : answer.items()) {
    add(key, in_form_of_data(*record.tables, key, std::move(rows)).dump());
  }
  const Json rest = report;
  for (const auto& [key, value] : rest.items()) add(key, value.dump());
  out.append(line).append("}\n");
}

std::shared_ptr<const Json> sentences_of(const Record& record) {
  return std::make_shared<Json>(json_of_sentences(record));
}

void append_jsonl(const Program& program, const World& world, const Answer& answer,
                  std::string& out) {
  out += dump(json_of(program, world, answer));
}

void append_jsonl(const Program& program, const Record& record, std::string& out) {
  const Document& document = record.document();
  Json json{{"id", document.id}};
  add_outcome(record.answers(), json);
  json["sentences"] = json_of_sentences(record);
  if (std::ranges::any_of(record.answers(), has_extras)) {
    for (std::size_t i = 0; i < record.worlds().size(); ++i) {
      json["worlds"].push_back(json_of(program, record.worlds()[i], record.answers()[i]));
    }
  }
  out += dump(json);
}

}  // namespace kumiko
