#include "engine/arrays/shape.h"

#include "engine/solve/counting/circuit_compiler.h"

namespace kumiko {
namespace {

Summands summands_by_place(const Tracer& tracer) {
  const ScoreLayout layout(tracer.grounding().network);
  Summands summands;
  summands.fill(layout.size(), [&](auto put) {
    for (const auto& [part, index, summand] : tracer.contributions()) {
      put(part == Part::constant ? DenseForm::kAlways : layout.start(part) + index, summand);
    }
  });
  return summands;
}

void keep_network(const Tracer& tracer, const Summands& summands, bool for_sums, Shape& shape) {
  shape.kind = Shape::Kind::network;
  shape.grounding = tracer.grounding();
  shape.could_hold_back = tracer.could_hold_back();
  shape.form = {};
  shape.form.scores.grow(summands.size(), 0);
  for (std::uint32_t place = 0; place < summands.size(); ++place) {
    for (const Summand summand : summands[place]) shape.form.scores.add(place, summand);
    const bool is_atom = place < shape.grounding.atom_variables();
    if (for_sums)
      shape.matters.push_back(place > 0 && (is_atom || !summands[place].empty()) ? 1 : 0);
  }
  if (!for_sums) return;
  const Outcome outcome =
      CircuitCompiler().compile(shape.grounding.network, shape.matters, shape.circuit.emplace());
  if (outcome != Outcome::solved) shape.circuit.reset();
  if (outcome == Outcome::infeasible) shape.kind = Shape::Kind::infeasible;
}

}  // namespace

Shape::Shape(const Tracer& tracer, bool for_sums) : calculation(tracer.tape().calculation()) {
  const Summands summands = summands_by_place(tracer);
  const Outcome outcome = find_dense_form(tracer.grounding(), summands, form);
  kind = outcome == Outcome::solved ? Kind::dense : Kind::infeasible;
  if (outcome == Outcome::gave_up) keep_network(tracer, summands, for_sums, *this);
  const AtomSpace& space = tracer.atoms();
  for (const PredicateId id : space.unknown_predicates()) {
    atoms.resize(id + 1);
    if (kind == Kind::infeasible) continue;
    space.list(id, space.exists(), atoms[id].arguments);
    space.for_each(id, space.exists(), [&](std::uint32_t variable, Tuple, std::size_t) {
      atoms[id].cells.push_back(kind == Kind::dense ? form.cells[variable] : variable);
    });
  }
}

std::size_t Shape::bytes() const {
  std::size_t total = sizeof(Shape) + calculation.bytes() + form.bytes() +
                      sizeof(Literal) * grounding.network.literal_count() +
                      sizeof(double) * matters.size() + (circuit ? circuit->bytes() : 0);
  for (const Atoms& each : atoms) {
    total += each.arguments.cells().size_bytes() + sizeof(std::uint32_t) * each.cells.size();
  }
  // Vectors that grow by doubling hold more than they use.
  return total + total / 2;
}

}  // namespace kumiko
