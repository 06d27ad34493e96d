atoms_io_lib = library(
  'kumiko_atoms_io',
  files(
    'atoms_file.cpp',
    'memory_world.cpp',
    'syntax.cpp',
    'table_names.cpp',
    'weights_file.cpp',
    'world_fingerprint.cpp',
  ),
  dependencies: [corpus_io, engine_world],
)
atoms_io = declare_dependency(link_with: atoms_io_lib, dependencies: engine_world)
