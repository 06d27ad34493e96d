corpus_io_lib = library(
  'kumiko_corpus_io',
  files(
    'cabocha.cpp',
    'conll.cpp',
    'conll_writer.cpp',
    'document.cpp',
    'document_builder.cpp',
    'entity_classes.cpp',
    'fingerprint.cpp',
    'formats.cpp',
    'ipadic.cpp',
    'juman.cpp',
    'juman_affixes.cpp',
    'juman_words.cpp',
    'knp.cpp',
    'knp_names.cpp',
    'knp_relations.cpp',
    'knp_results.cpp',
    'knp_tags.cpp',
    'kyoto_lines.cpp',
    'naist.cpp',
    'naist_attributes.cpp',
    'naist_writer.cpp',
    'passages.cpp',
    'text/characters.cpp',
    'text/sentences.cpp',
    'text/text_reader.cpp',
    'whole_knp.cpp',
  ),
  dependencies: [base, unistring, xxhash],
)
corpus_io = declare_dependency(link_with: corpus_io_lib, dependencies: base)
subdir('atoms')
subdir('db')
subdir('tables')
