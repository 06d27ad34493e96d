# Only built on request. This line gives clang-tidy the example's flags.
executable('tagger', 'cpp/tagger.cpp', dependencies: workbench, build_by_default: false)
