# The package is laid out whole in the build folder, so PYTHONPATH=build/python finds it.
python_package = [
  python.extension_module(
    '_native',
    files(
      '../analyser.cpp',
      '../answers.cpp',
      '../arrays.cpp',
      '../forks.cpp',
      '../job.cpp',
      '../keywords.cpp',
      '../messages.cpp',
      '../model.cpp',
      '../module.cpp',
      '../worlds.cpp',
    ),
    cpp_args: '-DKUMIKO_VERSION="@0@"'.format(meson.project_version()),
    dependencies: [report, json, python_headers, pybind11, tbb],
    link_args: '-Wl,--exclude-libs,ALL',
    install: true,
    subdir: 'kumiko',
  ),
]
foreach name : [
  '__init__.py',
  '_analyser.py',
  '_arguments.py',
  '_arrays.py',
  '_commands.py',
  '_messages.py',
  '_model.py',
  '_native.pyi',
  '_padding.py',
  '_pandas.py',
  '_results.py',
  '_weight_arrays.py',
  'py.typed',
  'torch.py',
]
  python.install_sources(name, subdir: 'kumiko', pure: false)
  python_package += import('fs').copyfile(name)
endforeach
subdir('neural')

if get_option('wheel')
  foreach name : ['ContentW.dic', 'Suffix.dic']
    path = '/usr/share/juman/dic' / name
    # A system without them still gets a package, which names them when it needs them.
    if import('fs').exists(path)
      python.install_sources(path, subdir: 'kumiko/juman', pure: false)
    endif
  endforeach
endif
