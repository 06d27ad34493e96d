test(
  'formulas',
  executable(
    'formulas_test',
    'alchemy_test.cpp',
    'compile_test.cpp',
    'diagnostics_test.cpp',
    'mistakes_test.cpp',
    'short_forms_test.cpp',
    'shown.cpp',
    dependencies: [test_support, mln],
    override_options: test_options,
  ),
)
