# The examples use the module and link the library, neither of which works under a sanitizer.
if python_package.length() > 0 and get_option('library') and get_option('b_sanitize') == 'none'
  test(
    'docs',
    python,
    args: [pytest_arguments, meson.current_source_dir()],
    env: pytest_environment,
    depends: [kumiko, python_package, whole_library],
    timeout: 120,
  )
endif
