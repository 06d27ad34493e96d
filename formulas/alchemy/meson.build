mln_lib = library(
  'kumiko_mln',
  files(
    'atoms.cpp',
    'building.cpp',
    'builtins.cpp',
    'clauses.cpp',
    'factors.cpp',
    'grammar.cpp',
    'lexer.cpp',
    'merger.cpp',
    'mln.cpp',
    'read_mln.cpp',
    'statement_reader.cpp',
    'translation.cpp',
    'undecided.cpp',
    'weighted_text.cpp',
  ),
  dependencies: [formulas, boost],
)
mln = declare_dependency(link_with: mln_lib, dependencies: formulas)
