if python_package.length() > 0
  test(
    'python',
    python,
    args: [pytest_arguments, meson.current_source_dir(), '--ignore', files('test_neural.py')],
    env: pytest_environment,
    depends: [kumiko, python_package],
    timeout: 120,
  )
  test(
    'other_numpy',
    find_program('other_numpy_test.sh'),
    args: [
      python.full_path(),
      meson.project_build_root() / 'other-numpy',
      pytest_arguments,
      files('test_arrays.py', 'test_decode.py', 'test_model.py'),
    ],
    env: pytest_environment,
    depends: [kumiko, python_package],
    timeout: 120,
  )
  test(
    'neural',
    find_program('neural_test.sh'),
    args: [
      python.full_path(),
      meson.project_build_root() / 'neural',
      pytest_arguments,
      files('test_neural.py'),
    ],
    env: pytest_environment,
    depends: [kumiko, python_package],
    timeout: 240,
  )
endif
if get_option('library')
  test(
    'install',
    find_program('install_test.sh'),
    args: [meson.project_source_root(), meson.project_build_root(), get_option('prefix')],
    depends: [kumiko, python_package, whole_library],
    timeout: 120,
  )
endif
