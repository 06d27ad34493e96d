test(
  'documents',
  executable(
    'documents_test',
    files('formats_test.cpp', 'knp_test.cpp'),
    dependencies: [test_support, corpus_io],
    override_options: test_options,
  ),
)
