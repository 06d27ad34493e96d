tables_io_lib = library(
  'kumiko_tables_io',
  files('column_file.cpp', 'csv_rows.cpp', 'json_lines.cpp', 'sheet.cpp', 'sheet_worlds.cpp'),
  dependencies: [atoms_io, corpus_io, simdjson],
)
tables_io = declare_dependency(link_with: tables_io_lib, dependencies: atoms_io)
