fuzz_needs = [test_support, cli, json, xxhash]
fuzz_targets = static_library(
  'fuzz_targets',
  files(
    'corpus_targets.cpp',
    'editor_targets.cpp',
    'formula_targets.cpp',
    'table_targets.cpp',
    'targets.cpp',
  ),
  dependencies: fuzz_needs,
  override_options: test_options,
)
test(
  'fuzz',
  executable(
    'replay_test',
    'replay_test.cpp',
    link_with: fuzz_targets,
    dependencies: fuzz_needs,
    override_options: test_options,
  ),
)
# Only clang has libFuzzer. Elsewhere this is never built, but can still be linted.
executable(
  'fuzzer',
  'fuzzer.cpp',
  link_args: '-fsanitize=fuzzer',
  link_with: fuzz_targets,
  dependencies: fuzz_needs,
  build_by_default: false,
  override_options: test_options,
)
