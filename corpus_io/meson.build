corpus_io_lib = library(
  'kumiko_corpus_io',
  files('document.cpp'),
  dependencies: base,
)
corpus_io = declare_dependency(link_with: corpus_io_lib, dependencies: base)
