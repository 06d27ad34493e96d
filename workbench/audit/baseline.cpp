#include "workbench/audit/baseline.h"

#include "runtime/load_model.h"

namespace kumiko {

AuditBaseline::AuditBaseline(const ModelRequest& request, const Data& data)
    : model_(load_model({.files = {request.files.front()},
                         .weights = request.weights,
                         .settings = request.settings,
                         .contents = request.contents},
                        data.format)),
      codec_(model_.format->fit(model_)),
      inference_(*model_.model, {.absolute_scores = false}) {}

void AuditBaseline::solve(const Record& record, Record& own) const {
  own.piece = record.piece;
  own.tables = record.tables;
  own.in_memory = &record.document();
  Findings ignored;
  codec_->fill(own, LabelUse::inference, model_.model->vocabulary, ignored);
  if (own.worlds().size() != record.worlds().size()) {
    throw UsageError(
        "the added formulas change `world:`, so the trained model's answers do not compare");
  }
  for (std::size_t i = 0; i < own.worlds().size(); ++i) {
    inference_.solve(own.worlds()[i], own.answers()[i]);
  }
}

// The two models number predicates and constants in their own ways.
void AuditBaseline::take_answer(const Record& own, std::size_t index, const Program& program,
                                World& world, std::vector<Table>& atoms) const {
  const Program& trained = model_.program();
  for (PredicateId id = 0; id < atoms.size(); ++id) {
    const Predicate& predicate = program.predicates[id];
    if (predicate.kind != PredicateKind::hidden) continue;
    const std::optional<PredicateId> same = trained.find_predicate(predicate.name);
    if (!same) continue;
    atoms[id] = own.answers()[index].atoms[*same];
    for (std::size_t at = 0; at < atoms[id].cells().size(); ++at) {
      const std::size_t column = at % predicate.types.size();
      if (!is_symbolic(predicate.types[column])) continue;
      Value& cell = atoms[id].cells()[at];
      cell =
          *world.constant(predicate.types[column],
                          own.worlds()[index].text(trained.predicates[*same].types[column], cell));
    }
  }
}

}  // namespace kumiko
