report_sources = files(
  'comparison.cpp',
  'error_tables.cpp',
  'experiment.cpp',
  'explanations.cpp',
  'facts_table.cpp',
  'markup.cpp',
  'model_tables.cpp',
  'page/page_html.cpp',
  'page/verdict.cpp',
  'suggestions.cpp',
  'summaries.cpp',
  'table.cpp',
  'table_json.cpp',
)
configure_file(
  input: 'page/page_files.inc.in',
  output: 'page_files.inc',
  configuration: {
    'frame': import('fs').read('page/page.html'),
    'style': import('fs').read('page/page.css'),
    'script': import('fs').read('page/page.js'),
  },
)
report_lib = library('kumiko_report', report_sources, dependencies: [workbench, json])
report = declare_dependency(link_with: report_lib, dependencies: workbench)
