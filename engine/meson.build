subdir('world')
subdir('ground')
subdir('solve')

engine_inference_lib = library(
  'kumiko_engine_inference',
  files('solve/inference.cpp', 'solve/stages.cpp'),
  dependencies: [engine_ground, engine_solver, tbb],
)
engine_inference = declare_dependency(
  link_with: engine_inference_lib,
  dependencies: [engine_ground, engine_solver],
)

subdir('learn')
subdir('model_file')
