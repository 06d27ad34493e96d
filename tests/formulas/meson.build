test(
  'formulas',
  executable(
    'formulas_test',
    'compile_test.cpp',
    'mistakes_test.cpp',
    'shown.cpp',
    dependencies: [test_support, formulas],
    override_options: test_options,
  ),
)
