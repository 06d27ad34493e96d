engine_learn_lib = library(
  'kumiko_engine_learn',
  files('example.cpp', 'labels.cpp', 'online.cpp', 'training.cpp', 'training_set.cpp'),
  dependencies: [engine_inference, tbb],
)
engine = declare_dependency(link_with: engine_learn_lib, dependencies: engine_inference)
