#include "python/answers.h"

#include <cmath>

#include "base/json.h"
#include "runtime/formats/answers.h"

namespace kumiko::python {
namespace {

namespace py = pybind11;

// An id can come from a file's name, which need not be UTF-8.
py::object text_of(std::string_view text) {
  PyObject* made = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
  if (made == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::object>(made);
}

py::object interned(std::string_view text) {
  PyObject* made = text_of(text).release().ptr();
  PyUnicode_InternInPlace(&made);
  return py::reinterpret_steal<py::object>(made);
}

py::object value_of(const Json& json) {
  if (json.is_string()) return text_of(json.get_ref<const std::string&>());
  if (json.is_number_integer()) return py::int_(json.get<std::int64_t>());
  if (json.is_number()) return py::float_(json.get<double>());
  if (json.is_boolean()) return py::bool_(json.get<bool>());
  if (json.is_null()) return py::none();
  if (json.is_array()) {
    py::list items(json.size());
    for (std::size_t i = 0; i < json.size(); ++i) items[i] = value_of(json[i]);
    return items;
  }
  py::dict fields;
  for (auto field = json.begin(); field != json.end(); ++field) {
    fields[interned(field.key())] = value_of(*field);
  }
  return fields;
}

// Answers hold no cycles, and searching for some takes longer than solving.
class CollectorPause {
 public:
  CollectorPause() = default;
  CollectorPause(const CollectorPause&) = delete;
  CollectorPause& operator=(const CollectorPause&) = delete;
  ~CollectorPause() {
    if (was_on_) PyGC_Enable();
  }

 private:
  bool was_on_ = PyGC_Disable() != 0;
};

}  // namespace

AnswerMaker::AnswerMaker(std::shared_ptr<const Model> model) : model_(std::move(model)) {
  const py::module_ results = py::module_::import("kumiko._results");
  answer_class_ = results.attr("Answer");
  runner_up_class_ = results.attr("RunnerUp");
  for (PredicateId id = 0; id < model_->program.predicates.size(); ++id) {
    const Predicate& predicate = model_->program.predicates[id];
    if (predicate.is_unknown()) hidden_.emplace_back(id, predicate.name);
  }
}

void AnswerMaker::append(std::span<const KeptBatch> batches, py::list& answers) {
  const CollectorPause pause;
  for (const KeptBatch& batch : batches) {
    for (const KeptRecord& record : batch.records) answers.append(answer_of(record));
  }
}

py::dict AnswerMaker::signature() const {
  py::dict by_predicate;
  for (const Predicate& predicate : model_->program.predicates) {
    if (!predicate.is_unknown() && predicate.kind != PredicateKind::observed) continue;
    py::list names;
    for (const TypeId type : predicate.types) names.append(model_->program.types[type].name);
    by_predicate[py::str(predicate.name)] = names;
  }
  return by_predicate;
}

py::object AnswerMaker::answer_of(const KeptRecord& record) {
  if (!record.sentences) return answer_of(record.worlds[0]);
  py::object made = start_answer(record.id, record.outcome, py::dict());
  made.attr("sentences") = value_of(*record.sentences);
  for (const KeptWorld& world : record.worlds) made.attr("worlds").attr("append")(answer_of(world));
  return made;
}

py::object AnswerMaker::answer_of(const KeptWorld& world) {
  const Answer& answer = world.answer;
  const Outcome outcome = outcome_of({&answer, 1});
  if (!has_answer(answer.status)) return start_answer(world.name, outcome, py::dict());
  py::object made = start_answer(world.name, outcome, atoms_of(world, answer.atoms));
  for (const auto& [id, name] : hidden_) {
    if (!answer.marginals.empty()) {
      const auto& [atoms, probabilities, errors] = answer.marginals[id];
      made.attr("marginals")[name] = numbers_of(world, id, atoms, probabilities);
      if (!errors.empty()) made.attr("errors")[name] = numbers_of(world, id, atoms, errors);
    }
    if (!answer.margins.empty()) {
      made.attr("margins")[name] = numbers_of(world, id, answer.atoms[id], answer.margins[id]);
    }
  }
  for (const auto& [name, others] :
       {std::pair("runners_up", &answer.runners_up), std::pair("samples", &answer.samples)}) {
    for (const RunnerUp& other : *others) {
      made.attr(name).attr("append")(runner_up_class_(other.score, atoms_of(world, other.atoms)));
    }
  }
  if (answer.summation) {
    const auto [precision, largest_error, log_partition] = *answer.summation;
    made.attr("precision") = interned(name_of(precision));
    made.attr("largest_error") = largest_error;
    if (precision == Precision::exact) made.attr("log_z") = log_partition;
  }
  return made;
}

py::object AnswerMaker::start_answer(const std::string& id, const Outcome& outcome,
                                     const py::dict& atoms) const {
  const auto number_if = [](bool is_known, double number) {
    return is_known && std::isfinite(number) ? py::object(py::float_(number)) : py::none();
  };
  return answer_class_(text_of(id), interned(name_of(outcome.status)),
                       number_if(has_answer(outcome.status), outcome.score),
                       number_if(outcome.status == Status::limit_reached, outcome.bound), atoms);
}

py::dict AnswerMaker::atoms_of(const KeptWorld& world, const std::vector<Table>& tables) {
  py::dict by_predicate;
  for (const auto& [id, name] : hidden_) {
    py::list rows(tables[id].size());
    for (std::size_t row = 0; row < tables[id].size(); ++row) {
      rows[row] = atom_of(world, id, tables[id][row]);
    }
    by_predicate[name] = rows;
  }
  return by_predicate;
}

py::dict AnswerMaker::numbers_of(const KeptWorld& world, PredicateId id, const Table& atoms,
                                 std::span<const double> numbers) {
  py::dict by_atom;
  for (std::size_t row = 0; row < atoms.size(); ++row) {
    by_atom[atom_of(world, id, atoms[row])] = numbers[row];
  }
  return by_atom;
}

py::tuple AnswerMaker::atom_of(const KeptWorld& world, PredicateId id, Tuple atom) {
  py::tuple fields(atom.size());
  for (std::size_t i = 0; i < atom.size(); ++i) {
    fields[i] = field_of(world, model_->program.predicates[id].types[i], atom[i]);
  }
  return fields;
}

py::object AnswerMaker::field_of(const KeptWorld& world, TypeId type, Value value) {
  if (type == kIntType) return py::int_(value);
  if (type == kDoubleType) return py::float_(to_real(value));
  const Symbols& known = model_->vocabulary[type];
  const auto number = static_cast<std::size_t>(value);
  if (number >= known.size()) return text_of(world.own_constants[type][number - known.size()]);
  py::object& constant = constants_[{type, value}];
  if (!constant) constant = text_of(known[number]);
  return constant;
}

}  // namespace kumiko::python
