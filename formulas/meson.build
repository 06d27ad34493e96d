formulas_lib = library(
  'kumiko_formulas',
  files(
    'binding.cpp',
    'commands.cpp',
    'compile.cpp',
    'contradiction.cpp',
    'diagnostics.cpp',
    'grammar.cpp',
    'lint.cpp',
    'loading.cpp',
    'parse.cpp',
    'read_formulas.cpp',
    'read_terms.cpp',
    'reading.cpp',
    'safety.cpp',
    'signature.cpp',
    'sources.cpp',
    'spelling.cpp',
    'statements.cpp',
    'strata.cpp',
    'tokens.cpp',
    'type_solver.cpp',
    'typing.cpp',
  ),
  dependencies: [base, boost],
)
formulas = declare_dependency(link_with: formulas_lib, dependencies: base)
subdir('alchemy')
