// Python's worlds as MemoryWorlds.

#include <pybind11/stl.h>

#include <cmath>
#include <vector>

#include "corpus_io/atoms/memory_world.h"
#include "python/bindings.h"

namespace kumiko::python {
namespace {

namespace py = pybind11;
using atoms::MemoryWorld;

constexpr std::size_t kRowsBetweenSignals = 4096;

std::string_view utf8_of(py::handle text) {
  Py_ssize_t size = 0;
  const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
  if (bytes == nullptr) throw py::error_already_set();
  return {bytes, static_cast<std::size_t>(size)};
}

void add_field(py::handle field, MemoryWorld& world) {
  if (PyUnicode_Check(field.ptr())) return world.add_text(utf8_of(field));
  const bool is_whole = PyLong_Check(field.ptr());
  const double number = is_whole ? PyLong_AsDouble(field.ptr()) : PyFloat_AsDouble(field.ptr());
  if (number == -1 && PyErr_Occurred() != nullptr) {
    PyErr_Clear();
    throw py::type_error("an atom's argument is a str or a number, not " +
                         std::string(py::repr(field)));
  }
  // As a real, a long id would lose digits.
  if (is_whole && std::abs(number) > INT32_MAX) return world.add_text(utf8_of(py::str(field)));
  world.add_number(number);
}

void add_fields(py::handle row, MemoryWorld& world) {
  if (PyTuple_Check(row.ptr()) || PyList_Check(row.ptr())) {
    for (Py_ssize_t i = 0; i < PySequence_Fast_GET_SIZE(row.ptr()); ++i) {
      add_field(PySequence_Fast_GET_ITEM(row.ptr(), i), world);
    }
  } else if (!PyLong_Check(row.ptr()) && !PyUnicode_Check(row.ptr()) &&
             py::hasattr(row, "tolist")) {
    add_fields(row.attr("tolist")(), world);
  } else {
    add_field(row, world);
  }
}

void check_signals(std::size_t row) {
  if (row % kRowsBetweenSignals == 0 && PyErr_CheckSignals() != 0) throw py::error_already_set();
}

// A data frame, which is read without making a Python object for each row.
class FrameColumns {
 public:
  // A column is a list, or aligned doubles in a row. The rows of world i begin at `starts[i]`, and
  // the last start is their count. With only two starts, every world has all rows.
  FrameColumns(const std::vector<py::object>& columns, std::vector<std::size_t> starts)
      : starts_(std::move(starts)) {
    for (const py::object& column : columns) {
      const bool is_list = py::isinstance<py::list>(column);
      columns_.push_back({column, is_list ? py::buffer_info() : py::buffer(column).request()});
    }
  }

  void add_rows(std::size_t number, MemoryWorld& world) const {
    if (starts_.size() == 2) number = 0;
    for (std::size_t row = starts_[number]; row < starts_[number + 1]; ++row) {
      check_signals(row);
      for (const auto& [values, reals] : columns_) {
        if (reals.ptr == nullptr) {
          add_field(PyList_GET_ITEM(values.ptr(), static_cast<Py_ssize_t>(row)), world);
        } else {
          world.add_number(static_cast<const double*>(reals.ptr)[row]);
        }
      }
      world.end_row();
    }
  }

 private:
  struct Column {
    py::object values;
    py::buffer_info reals;
  };

  std::vector<Column> columns_;
  std::vector<std::size_t> starts_;
};

void add_table(py::handle name, py::handle table, std::size_t number, MemoryWorld& world) {
  if (!py::isinstance<py::str>(name) || py::isinstance<py::str>(table) ||
      py::isinstance<py::dict>(table)) {
    throw py::type_error("a world maps each predicate's name to a list of rows, and " +
                         std::string(py::repr(name)) + " does not");
  }
  world.start_table(utf8_of(name));
  std::size_t count = 0;
  const auto add_row = [&](py::handle row) {
    check_signals(count++);
    add_fields(row, world);
    world.end_row();
  };
  if (PyList_Check(table.ptr())) {
    for (Py_ssize_t i = 0; i < PyList_GET_SIZE(table.ptr()); ++i) {
      add_row(py::reinterpret_borrow<py::object>(PyList_GET_ITEM(table.ptr(), i)));
    }
  } else if (py::isinstance<FrameColumns>(table)) {
    table.cast<const FrameColumns&>().add_rows(number, world);
  } else {
    for (const py::handle row : py::module_::import("kumiko._arguments").attr("rows_of")(table))
      add_row(row);
  }
}

}  // namespace

void bind_columns(py::module_& module) {
  py::class_<FrameColumns>(module, "Columns")
      .def(py::init<const std::vector<py::object>&, std::vector<std::size_t>>());
}

std::shared_ptr<const MemoryFile> worlds_from(py::handle batches) {
  auto all = std::make_shared<atoms::MemoryWorlds>();
  MemoryWorld world;  // Its copies are no larger than they need to be.
  for (const py::handle batch : batches) {
    const auto [names, tables] = batch.cast<std::pair<py::list, py::dict>>();
    for (std::size_t number = 0; number < names.size(); ++number) {
      world.start(utf8_of(names[number]));
      for (const auto& [predicate, table] : tables) add_table(predicate, table, number, world);
      all->worlds.push_back(world);
    }
  }
  return all;
}

}  // namespace kumiko::python
