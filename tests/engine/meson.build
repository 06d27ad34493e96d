subdir('reference')
test(
  'solver',
  executable(
    'solver_test',
    'solver_test.cpp',
    dependencies: [test_support, engine_solver],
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
