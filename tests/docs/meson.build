# The examples use the module and link the library, neither of which works under a sanitizer.
if python_package.length() > 0 and get_option('library') and get_option('b_sanitize') == 'none'
  test(
    'docs',
    python,
    args: ['-m', 'pytest', '-v', '-p', 'no:cacheprovider', meson.current_source_dir()],
    env: {
      'KUMIKO_BUILD_DIR': meson.project_build_root(),
      'PYTHONDONTWRITEBYTECODE': '1',
      'PYTHONPATH': meson.project_build_root() / 'python',
    },
    depends: [kumiko, python_package, whole_library],
    timeout: 120,
  )
endif
