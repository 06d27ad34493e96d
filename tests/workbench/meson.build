test(
  'workbench',
  executable(
    'workbench_test',
    'reproduce_test.cpp',
    'workbench_test.cpp',
    dependencies: [test_support, workbench],
    override_options: test_options,
  ),
)
