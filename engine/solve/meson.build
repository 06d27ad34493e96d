engine_solver_lib = library(
  'kumiko_engine_solver',
  files(
    'choices.cpp',
    'components.cpp',
    'cycles.cpp',
    'dominance.cpp',
    'elimination.cpp',
    'elimination_order.cpp',
    'glpk_solver.cpp',
    'linear_program.cpp',
    'loader.cpp',
    'local_search.cpp',
    'part_solver.cpp',
    'problem.cpp',
    'propagation.cpp',
    'reduction.cpp',
    'round_solver.cpp',
    'search.cpp',
    'solver.cpp',
  ),
  dependencies: [engine_world, glpk],
)
engine_solver = declare_dependency(link_with: engine_solver_lib, dependencies: engine_world)
