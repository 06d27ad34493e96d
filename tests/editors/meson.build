if python.found()
  test(
    'editors',
    python,
    args: [pytest_arguments, meson.current_source_dir()],
    env: pytest_environment,
    depends: kumiko,
    timeout: 120,
  )
endif
