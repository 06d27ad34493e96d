engine_learn_lib = library(
  'kumiko_engine_learn',
  files(
    'blocks.cpp',
    'chain.cpp',
    'example.cpp',
    'gold_share.cpp',
    'labels.cpp',
    'lbfgs.cpp',
    'likelihood.cpp',
    'minimise.cpp',
    'online.cpp',
    'parallel.cpp',
    'pruning.cpp',
    'range_search.cpp',
    'relaxation.cpp',
    'training.cpp',
    'training_set.cpp',
    'tuning.cpp',
    'world_likelihood.cpp',
  ),
  dependencies: [engine_inference, eigen, tbb],
)
engine = declare_dependency(link_with: engine_learn_lib, dependencies: engine_inference)
