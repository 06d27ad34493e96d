gtest = [dependency('gtest', main: true), dependency('gmock')]
test_support = declare_dependency(
  dependencies: [gtest, base],
  compile_args: '-DKUMIKO_SOURCE_DIR="@0@"'.format(meson.project_source_root()),
)
# Test code is mostly assertion macros, which are slow to optimise and gain nothing from it.
test_options = ['optimization=0']

pytest_arguments = ['-m', 'pytest', '-v', '-p', 'no:cacheprovider']
pytest_environment = {
  'KUMIKO_BUILD_DIR': meson.project_build_root(),
  'PYTHONDONTWRITEBYTECODE': '1',
  'PYTHONPATH': meson.project_build_root() / 'python',
}

subdir('base')
subdir('formulas')
subdir('engine')
subdir('corpus_io')
subdir('models')
subdir('workbench')
subdir('cli')
subdir('fuzz')
subdir('python')
subdir('report')
subdir('editors')
subdir('docs')
