#include "python/arrays.h"

#include <pybind11/stl.h>

#include <deque>

#include "python/job.h"
#include "runtime/formats/answers.h"
#include "workbench/objectives.h"

namespace kumiko::python {
namespace {

namespace py = pybind11;

using Lengths = std::vector<std::size_t>;

// A result's memory, which NumPy uses where it is.
struct ResultBytes {
  std::shared_ptr<void> owner;
  std::span<std::byte> bytes;
};

template <class Element>
ResultBytes bytes_of(std::vector<Element>& elements) {
  // An empty buffer still needs an address.
  elements.reserve(1);
  const auto owner = std::make_shared<std::vector<Element>>(std::move(elements));
  return {owner, std::as_writable_bytes(std::span(*owner))};
}

py::list buffers_of(std::vector<OutputArray>& arrays, bool are_probabilities) {
  py::list buffers;
  for (OutputArray& array : arrays) {
    buffers.append(are_probabilities
                       ? py::make_tuple(bytes_of(array.probabilities), "d", array.shape)
                       : py::make_tuple(bytes_of(array.truth), "B", array.shape));
  }
  return buffers;
}

// Keeps Python's arrays in place while a job reads them.
class ArrayViews {
 public:
  std::span<const double> of(py::handle array) {
    const py::buffer_info& view = views_.emplace_back(array.cast<py::buffer>().request());
    return {static_cast<const double*>(view.ptr), static_cast<std::size_t>(view.size)};
  }

  std::vector<InputArray> of_all(py::handle by_name) {
    std::vector<InputArray> arrays;
    for (const auto [name, array] : by_name.cast<py::dict>()) {
      const double* elements = of(array).data();
      Lengths shape(views_.back().shape.begin(), views_.back().shape.end());
      arrays.push_back({name.cast<std::string>(), std::move(shape), elements});
    }
    return arrays;
  }

 private:
  std::deque<py::buffer_info> views_;
};

std::string_view status_of(const Finding& finding) {
  return finding.summation && has_answer(finding.status) ? name_of(finding.summation->precision)
                                                         : name_of(finding.status);
}

}  // namespace

void bind_result_bytes(py::module_& module) {
  py::class_<ResultBytes>(module, "ResultBytes", py::buffer_protocol())
      .def_buffer([](ResultBytes& result) {
        return py::buffer_info(reinterpret_cast<std::uint8_t*>(result.bytes.data()),
                               std::ssize(result.bytes));
      });
}

py::list decode_arrays(const Runtime& runtime, const py::dict& arguments) {
  Job job(arguments);
  ArrayViews views;
  DecodeRequest request;
  request.inputs = views.of_all(arguments["inputs"]);
  request.outputs = arguments["outputs"].cast<std::vector<std::string>>();
  request.options = job.solving();
  job.keywords.read_marginals(request.options);
  std::vector<OutputArray> decoded;
  job.run_briefly_if_possible(request.must_be_brief,
                              [&] { decoded = decode(runtime, request, job.listener); });
  return buffers_of(decoded, request.options.marginals);
}

py::tuple objective_of(const Runtime& runtime, const py::dict& arguments) {
  Job job(arguments);
  ArrayViews views;
  ObjectiveRequest request;
  request.quantity = static_cast<Quantity>(arguments["quantity"].cast<int>());
  request.inputs = views.of_all(arguments["inputs"]);
  using Box = std::tuple<WeightId, std::vector<Value>, Lengths>;
  for (auto& [weight, firsts, lengths] : arguments["boxes"].cast<std::vector<Box>>()) {
    request.boxes.push_back({weight, std::move(firsts), std::move(lengths)});
  }
  request.weights = views.of(arguments["weights"]);
  request.outputs = arguments["outputs"].cast<std::vector<std::string>>();
  request.gold = views.of_all(arguments["gold"]);
  request.bonuses = views.of_all(arguments["bonuses"]);
  request.cost = arguments["cost"].cast<double>();
  request.granted = arguments["granted"].cast<std::optional<std::vector<std::string>>>();
  request.has_gradients = arguments["has_gradients"].cast<bool>();
  request.options = job.solving();
  job.keywords.read_marginals(request.options);
  job.keywords.read(kSamplesRange, request.options.samples);
  ObjectiveResult result;
  job.run_briefly_if_possible(request.must_be_brief,
                              [&] { result = find_objective(runtime, request, job.listener); });
  py::list statuses;
  for (const Finding& finding : result.findings) statuses.append(status_of(finding));
  py::list gradients;
  for (std::vector<double>& gradient : result.gradients) gradients.append(bytes_of(gradient));
  return py::make_tuple(bytes_of(result.values), statuses,
                        buffers_of(result.atoms, request.quantity == Quantity::marginals),
                        gradients);
}

py::list describe_weights(const Model& model) {
  py::list described;
  for (WeightId id = 0; id < model.program.weights.size(); ++id) {
    const Weight& weight = model.program.weights[id];
    std::vector<std::optional<std::vector<std::string_view>>> axes;
    for (const TypeId type : weight.types) {
      axes.emplace_back();
      if (type != kIntType) axes.back().emplace();
      for (std::size_t i = 0; is_symbolic(type) && i < model.vocabulary[type].size(); ++i) {
        axes.back().value().push_back(model.vocabulary[type][i]);
      }
    }
    std::vector<std::pair<std::vector<Value>, double>> entries;
    model.weights.for_each(id, [&](Tuple key, double value) {
      entries.emplace_back(std::vector(key.begin(), key.end()), value);
    });
    const int sign =
        (weight.sign == Sign::non_negative ? 1 : 0) - (weight.sign == Sign::non_positive ? 1 : 0);
    described.append(py::make_tuple(weight.name, sign, axes, entries));
  }
  return described;
}

}  // namespace kumiko::python
