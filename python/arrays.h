#pragma once

// Arrays come and go as plain buffers. NumPy's own structures differ between its releases, so code
// that reads them is right only under those that it was built for. Inputs are aligned doubles, in C
// order.

#include <pybind11/pybind11.h>

#include "runtime/runtime.h"

namespace kumiko::python {

void bind_result_bytes(pybind11::module_& module);

// Each takes the local variables of the Python function that calls it.
[[nodiscard]] pybind11::list decode_arrays(const Runtime& runtime, const pybind11::dict& arguments);
// Gives the values, the statuses, the atoms and the gradients.
[[nodiscard]] pybind11::tuple objective_of(const Runtime& runtime, const pybind11::dict& arguments);

// For each weight: its name, its sign, the constants of each argument's type (None for Int), and
// its listed entries. Double has no constants.
[[nodiscard]] pybind11::list describe_weights(const Model& model);

}  // namespace kumiko::python
