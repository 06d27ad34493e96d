engine_model_file_lib = library(
  'kumiko_engine_model_file',
  files('model_file.cpp', 'sections.cpp', 'stored_tables.cpp'),
  dependencies: [engine_world, xxhash],
)
engine_model_file = declare_dependency(link_with: engine_model_file_lib, dependencies: engine_world)
