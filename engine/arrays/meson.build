engine_arrays_lib = library(
  'kumiko_engine_arrays',
  files(
    'array_world.cpp',
    'double_roles.cpp',
    'elements.cpp',
    'scored_shape.cpp',
    'shape.cpp',
  ),
  dependencies: [engine_inference, tbb],
)
engine_arrays = declare_dependency(link_with: engine_arrays_lib, dependencies: engine_inference)
