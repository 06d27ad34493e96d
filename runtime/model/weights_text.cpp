#include "runtime/model/weights_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace kumiko {
namespace {

std::set<WeightId> weights_named(const Program& program, const std::string& name) {
  std::set<WeightId> found;
  if (const std::optional<WeightId> id = program.find_weight(name)) found.insert(*id);
  for (const Factor& factor : program.factors) {
    if (factor.name == name && factor.weight) found.insert(*factor.weight);
  }
  if (found.empty()) {
    throw UsageError(fmt::format("the model has no weight or weighted formula called '{}'", name));
  }
  return found;
}

}  // namespace

std::vector<WeightId> chosen_weights(const Program& program, const WeightsRequest& request) {
  std::set<WeightId> chosen;
  for (const std::string& name : request.names) chosen.merge(weights_named(program, name));
  for (WeightId id = 0; request.names.empty() && id < program.weights.size(); ++id) {
    chosen.insert(id);
  }
  return {chosen.begin(), chosen.end()};
}

std::vector<FrontEnd::WeightedFormula> chosen_formulas(const LoadedModel& model,
                                                       const WeightsRequest& request) {
  using Weighted = FrontEnd::WeightedFormula;
  std::vector<Weighted> formulas = model.front_end->weights(model);
  for (const std::string& name : request.names) {
    const auto has_it = [&](const Weighted& one) {
      return std::ranges::count(one.predicates, name) > 0;
    };
    if (std::ranges::any_of(formulas, has_it)) continue;
    throw UsageError(fmt::format("no weighted formula has a predicate called '{}'", name));
  }
  std::erase_if(formulas, [&](const Weighted& one) {
    return !request.names.empty() &&
           std::ranges::find_first_of(one.predicates, request.names) == one.predicates.end();
  });
  if (request.order != atoms::WeightOrder::stored) {
    std::ranges::stable_sort(formulas, std::greater(), [&](const Weighted& one) {
      return request.order == atoms::WeightOrder::size ? std::abs(one.weight) : one.weight;
    });
  }
  formulas.resize(std::min(formulas.size(), request.most_rows));
  return formulas;
}

std::string weights_as_text(const Model& model, const WeightsRequest& request) {
  std::string text;
  for (const WeightId id : chosen_weights(model.program, request)) {
    atoms::write_weights(model, id, request.order, request.most_rows, text);
  }
  return text;
}

std::string weights_as_text(const LoadedModel& model, const WeightsRequest& request) {
  if (!model.front_end) return weights_as_text(*model.model, request);
  std::string text;
  for (const auto& one : chosen_formulas(model, request)) {
    text += fmt::format("{} {}\n", one.weight, one.text);
  }
  return text;
}

}  // namespace kumiko
