project(
  'kumiko',
  'cpp',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: [
    'cpp_std=c++20',
    'optimization=2',
    'debug=false',
    'warning_level=2',
    'werror=true',
    'default_library=static',
    # Most compile time goes to headers, which the files of one unit then read only once.
    'unity=on',
    # One unit for each library: Meson 1.0 miscounts if a library has a multiple of this many files.
    'unity_size=100',
  ],
)

cpp = meson.get_compiler('cpp')
# Designated initialisers leave fields at their defaults on purpose. Fused multiply-adds would make
# trained weights depend on the processor.
add_project_arguments('-Wno-missing-field-initializers', '-ffp-contract=off', language: 'cpp')
if get_option('unity') != 'off' and cpp.get_id() == 'gcc'
  # GCC takes a file in a unit for a header, where types of an unnamed namespace would be suspect.
  # And in a large unit, its usual allowance for inlining runs out before it reaches the hot loops.
  add_project_arguments('-Wno-subobject-linkage', '--param=inline-unit-growth=200', language: 'cpp')
endif
# Lets functions inline in position-independent code too.
add_project_arguments('-fno-semantic-interposition', language: 'cpp')

boost = dependency('boost', include_type: 'system')
eigen = dependency('eigen3', include_type: 'system')
fmt = dependency('fmt')
glpk = cpp.find_library('glpk', has_headers: ['glpk.h'])
json = dependency('nlohmann_json', include_type: 'system')
mecab = cpp.find_library('mecab', has_headers: ['mecab.h'])
re2 = cpp.find_library('re2', has_headers: ['re2/re2.h'])
simdjson = cpp.find_library('simdjson', has_headers: ['simdjson.h'])
tbb = dependency('tbb')
toml = dependency('tomlplusplus', include_type: 'system')
unistring = cpp.find_library('unistring', has_headers: ['unigbrk.h'])
xxhash = dependency('libxxhash')
zlib = dependency('zlib')

subdir('base')
subdir('formulas')
subdir('engine')
subdir('corpus_io')
subdir('models')
subdir('runtime')
subdir('workbench')
subdir('report')
subdir('cli')
command_folder = get_option('bindir')
if get_option('wheel')
  command_folder = import('python').find_installation().get_install_dir(pure: false, subdir: 'kumiko/bin')
endif
kumiko = executable('kumiko', 'cli/main.cpp', dependencies: cli, install: true, install_dir: command_folder)
subdir('python')

if get_option('library')
  # Meson puts the objects of every folder's library into this one.
  whole_library = static_library('kumiko', dependencies: workbench, install: true)
  import('pkgconfig').generate(
    name: 'kumiko',
    description: 'Markov Logic with exact inference',
    subdirs: 'kumiko',
    libraries: ['-L${libdir}', '-lkumiko', glpk, mecab, re2, simdjson, unistring],
    requires: ['expat', fmt, tbb, 'tomlplusplus', xxhash, zlib],
  )
  layers = ['base', 'formulas', 'engine', 'corpus_io', 'models', 'runtime', 'workbench']
  headers = run_command('find', layers, '-name', '*.h', check: true).stdout().split()
  install_headers(headers, subdir: 'kumiko', preserve_path: true)
  # The program has these built in. They are installed for reading and copying.
  foreach path : shipped_paths
    folder = get_option('datadir') / 'kumiko/models' / import('fs').parent(path)
    install_data('models' / path, install_dir: folder)
  endforeach
endif

if get_option('tests')
  subdir('examples')
  subdir('tests')
endif
