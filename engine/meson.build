subdir('world')
subdir('ground')
subdir('solve')

engine_inference_lib = library(
  'kumiko_engine_inference',
  files(
    'solve/answer_extras.cpp',
    'solve/counting/and_or_search.cpp',
    'solve/counting/choice_graph.cpp',
    'solve/counting/circuit_compiler.cpp',
    'solve/counting/definitions.cpp',
    'solve/counting/forest_compiler.cpp',
    'solve/counting/graph_clauses.cpp',
    'solve/counting/graph_pieces.cpp',
    'solve/counting/matrix_tree.cpp',
    'solve/counting/search_tree.cpp',
    'solve/counting/splitter.cpp',
    'solve/counting/sum_circuit.cpp',
    'solve/dense/automaton.cpp',
    'solve/dense/block_chain.cpp',
    'solve/dense/chain_pass.cpp',
    'solve/dense/dense_form.cpp',
    'solve/dense/folding.cpp',
    'solve/dense/linear_map.cpp',
    'solve/dense/tree_pass.cpp',
    'solve/distribution.cpp',
    'solve/inference.cpp',
    'solve/ranking/best_answers.cpp',
    'solve/ranking/margins.cpp',
    'solve/ranking/slice_ranking.cpp',
    'solve/sampling/batches.cpp',
    'solve/sampling/chain.cpp',
    'solve/sampling/chain_model.cpp',
    'solve/sampling/chain_state.cpp',
    'solve/sampling/controls.cpp',
    'solve/sampling/orders.cpp',
    'solve/sampling/partition_moves.cpp',
    'solve/sampling/prices.cpp',
    'solve/sampling/sampler.cpp',
    'solve/sampling/teams.cpp',
    'solve/sampling/walker.cpp',
    'solve/slices.cpp',
    'solve/staged_draws.cpp',
    'solve/stages.cpp',
    'solve/staging.cpp',
  ),
  dependencies: [engine_ground, engine_solver, tbb],
)
engine_inference = declare_dependency(
  link_with: engine_inference_lib,
  dependencies: [engine_ground, engine_solver],
)

subdir('learn')
subdir('arrays')
subdir('explain')
subdir('model_file')
