if python.found()
  foreach name : ['errors', 'page']
    test(
      name,
      python,
      args: [pytest_arguments, files('test_' + name + '.py')],
      env: pytest_environment,
      depends: kumiko,
      timeout: 120,
    )
  endforeach
endif
