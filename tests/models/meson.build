test(
  'japanese_scorer',
  executable(
    'japanese_scorer_test',
    'japanese_scorer_test.cpp',
    dependencies: [test_support, japanese_scorer],
    override_options: test_options,
  ),
)
