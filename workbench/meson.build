workbench_sources = files(
  'analyse/analyse.cpp',
  'analyse/analysed_part.cpp',
  'analyse/analyser.cpp',
  'analyse/raw_text.cpp',
  'analyse/setup.cpp',
  'analyse/train_steps.cpp',
  'array_axes.cpp',
  'audit/audit.cpp',
  'audit/baseline.cpp',
  'balance/held_records.cpp',
  'balance/shifted_inference.cpp',
  'balance/shifts.cpp',
  'check/check.cpp',
  'check/data_warnings.cpp',
  'compare/atom_scores.cpp',
  'compare/balanced_marks.cpp',
  'compare/compare.cpp',
  'compare/division.cpp',
  'compare/gathering.cpp',
  'compare/graph_division.cpp',
  'compare/idle_formulas.cpp',
  'compare/marker.cpp',
  'compare/systems.cpp',
  'compare/trial.cpp',
  'corpora.cpp',
  'decode.cpp',
  'demo.cpp',
  'editor/addresses.cpp',
  'editor/checked_file.cpp',
  'editor/completion.cpp',
  'editor/language_server.cpp',
  'editor/message_reader.cpp',
  'editor/model_search.cpp',
  'editor/names.cpp',
  'editor/outline.cpp',
  'editor/workspace.cpp',
  'errors/errors.cpp',
  'errors/fact_matcher.cpp',
  'errors/place_columns.cpp',
  'errors/slot_describer.cpp',
  'errors/slot_facts.cpp',
  'errors/slots.cpp',
  'evaluate.cpp',
  'experiment/experiment_file.cpp',
  'experiment/figures.cpp',
  'experiment/published_splits.cpp',
  'experiment/reproduce.cpp',
  'experiment/sections.cpp',
  'explain.cpp',
  'facts.cpp',
  'frames.cpp',
  'gold_notes.cpp',
  'infer.cpp',
  'inference_run.cpp',
  'objectives.cpp',
  'page/evidence.cpp',
  'page/explain_command.cpp',
  'page/pages.cpp',
  'page/parse_marks.cpp',
  'page/sketcher.cpp',
  'placed_arc.cpp',
  'requests.cpp',
  'script/corpus.cpp',
  'script/learning.cpp',
  'script/run_script.cpp',
  'script/script_text.cpp',
  'script/session.cpp',
  'script/session_inspection.cpp',
  'script/settings.cpp',
  'show_frames.cpp',
  'threads.cpp',
  'train.cpp',
)

# The sample corpus is built into the program, so that the demo works wherever that is installed.
sample_entries = ''
foreach split : ['train', 'test']
  foreach id : import('fs').read('../examples/sample-corpus' / split + '.id').split()
    sample_text = import('fs').read('../examples/sample-corpus/knp' / id + '.knp')
    sample_entries += '{"' + split + '", "' + id + '", R"knp(' + sample_text + ')knp"},\n'
  endforeach
endforeach
configure_file(
  input: 'embedded.inc.in',
  output: 'sample_corpus.inc',
  configuration: {'entries': sample_entries},
)

# So are the worked examples, which `corpus get` puts beside their data.
example_entries = ''
foreach corpus, names : {
  'citations': ['experiment.toml', 'few.toml', 'global.pml', 'local.pml', 'rules.pml'],
  'conll04': ['experiment.toml', 'global.pml', 'local.pml', 'rules.pml', 'spans.pml', 'spans.toml', 'words.pml'],
  'cora': ['experiment.toml', 'global.pml', 'local.pml', 'many.toml'],
}
  foreach name : names + ['convert_' + corpus + '.py']
    example_text = import('fs').read('../examples' / corpus / name)
    example_entries += '{"' + corpus + '", "' + name + '", R"file(' + example_text + ')file"},\n'
  endforeach
endforeach
configure_file(
  input: 'embedded.inc.in',
  output: 'example_files.inc',
  configuration: {'entries': example_entries},
)

workbench_needs = [engine_explain, runtime]
workbench_lib = library(
  'kumiko_workbench',
  workbench_sources,
  dependencies: [workbench_needs, dependency('expat'), json, tbb, toml, unistring],
)
# A library of its own, which keeps the largest unit of the build smaller.
suggest_lib = library(
  'kumiko_suggest',
  files(
    'suggest/comparisons.cpp',
    'suggest/conditions.cpp',
    'suggest/confirmation.cpp',
    'suggest/counting.cpp',
    'suggest/evidence.cpp',
    'suggest/fact_patterns.cpp',
    'suggest/indexed_table.cpp',
    'suggest/mending.cpp',
    'suggest/quarters.cpp',
    'suggest/sample_reader.cpp',
    'suggest/screening.cpp',
    'suggest/selection.cpp',
    'suggest/shapes/counts.cpp',
    'suggest/shapes/links.cpp',
    'suggest/shapes/pairs.cpp',
    'suggest/shapes/relations.cpp',
    'suggest/shapes/shaper.cpp',
    'suggest/shapes/shapes.cpp',
    'suggest/suggest.cpp',
    'suggest/testbed.cpp',
    'suggest/wording.cpp',
  ),
  link_with: workbench_lib,
  dependencies: [workbench_needs, tbb],
)
workbench = declare_dependency(link_with: [suggest_lib, workbench_lib], dependencies: workbench_needs)
