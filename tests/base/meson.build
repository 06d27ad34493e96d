test(
  'base',
  executable(
    'base_test',
    'files_test.cpp',
    dependencies: [test_support, zlib],
    override_options: test_options,
  ),
)
