subdir('reference')
test(
  'solver',
  executable(
    'solver_test',
    'anytime_test.cpp',
    'methods_test.cpp',
    'solver_test.cpp',
    dependencies: [test_support, engine_solver, tbb],
    override_options: test_options,
  ),
)
test(
  'model_file',
  executable(
    'model_file_test',
    'model_file_test.cpp',
    dependencies: [test_support, engine_model_file],
    override_options: test_options,
  ),
)
test(
  'language',
  executable(
    'language_test',
    'explain_test.cpp',
    'interruption_test.cpp',
    'learning_test.cpp',
    'limits_test.cpp',
    'semantics_test.cpp',
    'time_limit_test.cpp',
    dependencies: [test_support, engine, engine_explain, glpk, reference],
    override_options: test_options,
  ),
  timeout: 300,
)
test(
  'likelihood',
  executable(
    'likelihood_test',
    'confidence_test.cpp',
    'likelihood_test.cpp',
    dependencies: [test_support, engine, reference, tbb],
    override_options: test_options,
  ),
  timeout: 300,
)
# Optimised, since the linker would otherwise give the engine this program's slow copies of the
# standard containers.
test(
  'property',
  executable(
    'property_test',
    'block_chain_test.cpp',
    'large_scores_test.cpp',
    'property_test.cpp',
    'sampling_test.cpp',
    'table_test.cpp',
    dependencies: [test_support, engine_inference, reference, tbb],
  ),
  timeout: 300,
)
