db_io_lib = library(
  'kumiko_db_io',
  files('atom_syntax.cpp', 'evidence.cpp', 'query.cpp'),
  dependencies: [engine_world, mln],
)
db_io = declare_dependency(link_with: db_io_lib, dependencies: [engine_world, mln])
