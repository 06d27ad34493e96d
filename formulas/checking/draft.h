#pragma once

#include <deque>
#include <map>
#include <string>

#include "formulas/checking/signature.h"
#include "formulas/text_functions.h"

namespace kumiko::pml {

// A program while it is being compiled. Until assign_types() has seen a statement, the `type` of
// its terms and variables is a Slot, and a constant's `value` is an index into `literals`.
struct Draft {
  struct Literal {
    Node::Kind kind = Node::Kind::integer;  // Or real, or string.
    std::string text;
  };

  Draft(Program& result, const Reading& reading, const CompileOptions& options,
        Diagnostics& diagnostics)
      : program(result), errors(diagnostics), signature(result, reading, options, solver, errors) {}

  Program& program;
  Diagnostics& errors;
  TypeSolver solver;
  Signature signature;
  std::deque<Literal> literals;
  // A text term's `value` is an index here, until assign_types() has added the types.
  std::vector<TextFunction> text_calls;
  std::map<TextFunction, Value> text_function_ids;
  PatternChecker patterns;
  NameSet has_domain;  // Even if the rule has a mistake.
};

}  // namespace kumiko::pml
