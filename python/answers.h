#pragma once

#include <pybind11/pybind11.h>

#include <map>
#include <span>
#include <vector>

#include "runtime/formats/kept_answers.h"

namespace kumiko::python {

// Makes kumiko.Answers of one model's records. It needs the GIL.
class AnswerMaker {
 public:
  explicit AnswerMaker(std::shared_ptr<const Model> model);

  void append(std::span<const KeptBatch> batches, pybind11::list& answers);
  // The names of each predicate's types.
  [[nodiscard]] pybind11::dict signature() const;

 private:
  pybind11::object answer_of(const KeptRecord& record);
  pybind11::object answer_of(const KeptWorld& world);
  pybind11::object start_answer(const std::string& id, const Outcome& outcome,
                                const pybind11::dict& atoms) const;
  pybind11::dict atoms_of(const KeptWorld& world, const std::vector<Table>& tables);
  pybind11::dict numbers_of(const KeptWorld& world, PredicateId id, const Table& atoms,
                            std::span<const double> numbers);
  pybind11::tuple atom_of(const KeptWorld& world, PredicateId id, Tuple atom);
  pybind11::object field_of(const KeptWorld& world, TypeId type, Value value);

  std::shared_ptr<const Model> model_;
  pybind11::object answer_class_;
  pybind11::object runner_up_class_;
  std::vector<std::pair<PredicateId, pybind11::str>> hidden_;
  // Those of the vocabulary that have come up, so that answers share their strings.
  std::map<std::pair<TypeId, Value>, pybind11::object> constants_;
};

}  // namespace kumiko::python
