test(
  'documents',
  executable(
    'documents_test',
    files('conll_test.cpp', 'formats_test.cpp', 'knp_test.cpp', 'naist_test.cpp', 'text_test.cpp'),
    dependencies: [test_support, corpus_io],
    override_options: test_options,
  ),
)
test(
  'atoms',
  executable(
    'atoms_test',
    'atoms_test.cpp',
    dependencies: [test_support, atoms_io],
    override_options: test_options,
  ),
)
