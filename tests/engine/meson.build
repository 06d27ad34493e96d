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
