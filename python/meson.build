wants_python = get_option('python')
python_package = []
# The Python that runs Meson, or the one that pip builds for.
python = import('python').find_installation(required: wants_python)
if python.found()
  python_headers = python.dependency(required: wants_python, include_type: 'system')
  pybind11 = dependency('pybind11', required: wants_python, include_type: 'system')
  if python_headers.found() and pybind11.found()
    subdir('kumiko')
    python.install_sources('_kumiko_installed.py', pure: false)
    python_package += import('fs').copyfile('_kumiko_installed.py')
    alias_target('python_package', python_package)
  endif
endif
