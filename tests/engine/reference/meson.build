# Optimised, unlike most tests: it runs on thousands of programs.
reference_lib = library(
  'kumiko_reference',
  files(
    'arithmetic.cpp',
    'checker.cpp',
    'database.cpp',
    'evaluator.cpp',
    'example.cpp',
    'formula_writer.cpp',
    'ground_formula.cpp',
    'judge.cpp',
    'random_example.cpp',
    'variables.cpp',
  ),
  dependencies: engine_world,
)
reference = declare_dependency(link_with: reference_lib, dependencies: engine_world)
