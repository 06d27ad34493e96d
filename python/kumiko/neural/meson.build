foreach name : [
  '__init__.py',
  '__main__.py',
  '_encoder.py',
  '_fitting.py',
  '_model.py',
  '_network.py',
  '_storage.py',
  '_training.py',
  '_windows.py',
]
  python.install_sources(name, subdir: 'kumiko/neural', pure: false)
  python_package += import('fs').copyfile(name)
endforeach
