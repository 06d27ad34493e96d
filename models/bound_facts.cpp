#include "models/bound_facts.h"

#include <fmt/ranges.h>

#include "corpus_io/fields.h"

namespace kumiko {
namespace {

// The compiler has checked the supplied predicates, but not the hidden ones.
void check_types(const Program& program, const Predicate& predicate, std::string_view types,
                 std::string_view language) {
  if (has_types(predicate, types)) return;
  throw InputError(
      program.sources.diagnose(predicate.location, Severity::error, Code::wrong_type,
                               fmt::format("for {} text, '{}' must have the types {}", language,
                                           predicate.name, fmt::join(split_types(types), " x "))));
}

}  // namespace

std::vector<std::string> split_types(std::string_view types) {
  std::vector<std::string> names;
  while (!types.empty()) names.emplace_back(take_word(types));
  return names;
}

bool has_types(const Predicate& predicate, std::string_view types) {
  return std::ranges::equal(predicate.types, split_types(types),
                            [](TypeId type, const std::string& name) {
                              if (name == "Int") return type == kIntType;
                              return name == "Double" ? type == kDoubleType : is_symbolic(type);
                            });
}

std::optional<PredicateId> bind_fact(const Program& program, std::string_view name,
                                     std::string_view types, PredicateKind kind,
                                     std::string_view language) {
  const std::optional<PredicateId> id = program.find_predicate(name);
  if (!id || program.predicates[*id].kind != kind) return std::nullopt;
  const Predicate& predicate = program.predicates[*id];
  if (kind != PredicateKind::hidden)
    return predicate.supplied && predicate.used && !predicate.layer ? id : std::nullopt;
  check_types(program, predicate, types, language);
  return id;
}

void check_given(std::span<const std::string> given, std::span<const std::string_view> offered) {
  for (const std::string& name : given) {
    if (std::ranges::find(offered, name) != offered.end()) continue;
    std::string message = option("given") + " cannot open '" + name + "'; for this model it takes";
    for (const std::string_view known : offered) message.append(" ").append(known);
    throw UsageError(message);
  }
}

}  // namespace kumiko
