cli_test = executable(
  'cli_test',
  'atoms_test.cpp',
  'compare_test.cpp',
  'explain_test.cpp',
  'corpora_test.cpp',
  'frames_test.cpp',
  'honest_scores_test.cpp',
  'japanese_test.cpp',
  'joint_test.cpp',
  'layers_test.cpp',
  'mln_commands_test.cpp',
  'mln_dialects_test.cpp',
  'mln_test.cpp',
  'reproduce_test.cpp',
  'safety_test.cpp',
  'script_test.cpp',
  'short_forms_test.cpp',
  'search_test.cpp',
  'stored_model_test.cpp',
  'tables_test.cpp',
  'training_defaults_test.cpp',
  'workload_test.cpp',
  'writing_test.cpp',
  cpp_args: '-DKUMIKO_BUILD_DIR="@0@"'.format(meson.project_build_root()),
  dependencies: [test_support, engine_model_file, json],
  override_options: test_options,
)
# It is also loaded into programs that have no sanitizer.
without_tmpfile = shared_module(
  'without_tmpfile',
  'without_tmpfile.cpp',
  cpp_args: '-fno-sanitize=all',
  override_options: ['b_sanitize=none'],
)
test(
  'cli',
  cli_test,
  args: '--gtest_filter=-Workload.*:Knocks.*:Readme.*',
  depends: kumiko,
  timeout: 120,
)
test('accuracy', cli_test, args: '--gtest_filter=Readme.*', depends: kumiko, timeout: 600)
test(
  'safety',
  cli_test,
  args: '--gtest_filter=Knocks.*',
  depends: [kumiko, without_tmpfile],
  timeout: 120,
)
test('workload', cli_test, args: '--gtest_filter=Workload.*', depends: kumiko, timeout: 120)
