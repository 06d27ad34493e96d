workbench_sources = files(
  'alchemy/check_mln.cpp',
  'alchemy/infer_mln.cpp',
  'alchemy/problem.cpp',
  'alchemy/train_mln.cpp',
  'atoms_format.cpp',
  'atoms_scorer.cpp',
  'audit.cpp',
  'bootstrap.cpp',
  'check.cpp',
  'compare/atom_scores.cpp',
  'compare/compare.cpp',
  'compare/division.cpp',
  'compare/systems.cpp',
  'compare/trial.cpp',
  'corpora.cpp',
  'data.cpp',
  'data_format.cpp',
  'data_warnings.cpp',
  'decode.cpp',
  'demo.cpp',
  'destination.cpp',
  'document_format.cpp',
  'evaluate.cpp',
  'explain.cpp',
  'extra_tables.cpp',
  'facts.cpp',
  'frames.cpp',
  'frames_table.cpp',
  'infer.cpp',
  'learning_curve.cpp',
  'loaded_model.cpp',
  'messages.cpp',
  'names.cpp',
  'options/compare_arguments.cpp',
  'options/eval_arguments.cpp',
  'options/learning_options.cpp',
  'options/options.cpp',
  'options/shared_options.cpp',
  'options/train_arguments.cpp',
  'page/evidence.cpp',
  'page/explain_command.cpp',
  'page/pages.cpp',
  'page/sketcher.cpp',
  'pipeline.cpp',
  'plain_atoms.cpp',
  'preparation.cpp',
  'report/answers.cpp',
  'report/comparison.cpp',
  'report/explanations.cpp',
  'report/facts_table.cpp',
  'report/json.cpp',
  'report/markup.cpp',
  'report/page_html.cpp',
  'report/summaries.cpp',
  'report/table.cpp',
  'reproduce.cpp',
  'reproduce_sasano.cpp',
  'reproduce_sasano_corpus.cpp',
  'reproduce_sasano_measure.cpp',
  'reproduce_sasano_tables.cpp',
  'reproduce_yoshikawa.cpp',
  'reproduce_yoshikawa_tables.cpp',
  'script/corpus.cpp',
  'script/learning.cpp',
  'script/run_script.cpp',
  'script/script_text.cpp',
  'script/session.cpp',
  'script/session_inspection.cpp',
  'script/settings.cpp',
  'source.cpp',
  'threads.cpp',
  'train.cpp',
  'weights_text.cpp',
  'words.cpp',
  'world_reader.cpp',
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

# The sample corpus is built into the program, so that the demo works wherever that is installed.
sample_entries = ''
foreach split : ['train', 'test']
  foreach id : import('fs').read('../examples/sample-corpus' / split + '.id').split()
    sample_text = import('fs').read('../examples/sample-corpus/knp' / id + '.knp')
    sample_entries += '{"' + split + '", "' + id + '", R"knp(' + sample_text + ')knp"},\n'
  endforeach
endforeach
configure_file(
  input: 'sample_corpus.inc.in',
  output: 'sample_corpus.inc',
  configuration: {'documents': sample_entries},
)

workbench_needs = [atoms_io, corpus_io, db_io, engine, engine_explain, engine_model_file, models]
workbench_lib = library(
  'kumiko_workbench',
  workbench_sources,
  dependencies: [workbench_needs, tbb, dependency('nlohmann_json', include_type: 'system')],
)
workbench = declare_dependency(link_with: workbench_lib, dependencies: workbench_needs)
