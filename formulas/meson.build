formulas_lib = library(
  'kumiko_formulas',
  files(
    'binding.cpp',
    'checking/commands.cpp',
    'checking/contradiction.cpp',
    'checking/read_formulas.cpp',
    'checking/read_terms.cpp',
    'checking/safety.cpp',
    'checking/signature.cpp',
    'checking/statements.cpp',
    'checking/strata.cpp',
    'checking/type_solver.cpp',
    'checking/typing.cpp',
    'compile.cpp',
    'diagnostics.cpp',
    'lint.cpp',
    'loading.cpp',
    'parsing/grammar.cpp',
    'parsing/parse.cpp',
    'parsing/reading.cpp',
    'parsing/tokens.cpp',
    'sources.cpp',
    'spelling.cpp',
  ),
  dependencies: [base, boost],
)
formulas = declare_dependency(link_with: formulas_lib, dependencies: base)
subdir('alchemy')
