test(
  'japanese_scorer',
  executable(
    'japanese_scorer_test',
    'japanese_scorer_test.cpp',
    dependencies: [test_support, models],
    override_options: test_options,
  ),
)
test(
  'japanese_task',
  executable(
    'japanese_task_test',
    'frames_test.cpp',
    'japanese_facts_test.cpp',
    'japanese_task_test.cpp',
    'linguistics_test.cpp',
    'voice_cases_test.cpp',
    'tag_sets_test.cpp',
    dependencies: [test_support, models],
    override_options: test_options,
  ),
)
test(
  'stored_models',
  executable(
    'stored_models_test',
    'stored_models_test.cpp',
    cpp_args: '-DKUMIKO_BUILD_DIR="@0@"'.format(meson.project_build_root()),
    dependencies: test_support,
    override_options: test_options,
  ),
  depends: kumiko,
)
