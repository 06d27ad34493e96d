#pragma once

// Answers for people (text) and for programs (a line of JSON each).

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "corpus_io/formats.h"
#include "engine/world/answer.h"
#include "engine/world/world.h"
#include "runtime/data/record.h"
#include "runtime/model/front_end.h"

namespace kumiko {

[[nodiscard]] std::string_view name_of(Status status);
[[nodiscard]] std::string_view name_of(Precision precision);

// Whether it has marginals, samples, margins or runners-up.
[[nodiscard]] bool has_extras(const Answer& answer);

// The message for a world whose answer is missing or not proven optimal.
[[nodiscard]] Diagnostic describe_shortfall(const World& world, const Answer& answer);
// The warning for a world whose sampling did not reach its goal.
[[nodiscard]] std::optional<Diagnostic> describe_imprecision(const World& world,
                                                             const Answer& answer);

void append_text(const Program& program, const World& world, const Answer& answer, std::string& out,
                 const FrontEnd* front_end = nullptr);
void append_jsonl(const Program& program, const World& world, const Answer& answer,
                  std::string& out);

// For a world that came as a line of JSON: that line, with the answer in place of its labels.
void append_to_own_line(const Program& program, const Record& record, std::string& out);

// The relations of each of the document's phrases, by source.
[[nodiscard]] std::vector<std::vector<const Arc*>> relations_by_phrase(
    const Document& document, std::span<const Arc> relations);

// Whether it is an argument that no dependency joins to its predicate.
[[nodiscard]] bool is_omitted(const Document& document, const Arc& relation);

// Such as "読んだ ← ガ: 花子は (omitted)  ヲ: 本を". The relations have one source. A phrase is
// called by its own words, unless `name_of_phrase` is given.
[[nodiscard]] std::string describe_predicate(
    const Document& document, std::span<const Arc* const> relations,
    std::function<std::string(int phrase)> name_of_phrase = nullptr);

void append_text(const Document& document, const Analysis& analysis, std::string& out);
void append_jsonl(const Program& program, const Record& record, std::string& out);

}  // namespace kumiko
