japanese_scorer_lib = library(
  'kumiko_japanese_scorer',
  files('japanese/entities.cpp', 'japanese/gold_arguments.cpp', 'japanese/scorer.cpp'),
  dependencies: corpus_io,
)
japanese_scorer = declare_dependency(link_with: japanese_scorer_lib, dependencies: corpus_io)

# The formula files that are built into the program. shipped.cpp names the models among them.
shipped_paths = [
  'case-frame/candidates.pml',
  'case-frame/case-analysis.pml',
  'case-frame/discourse.pml',
  'case-frame/frames.pml',
  'case-frame/labels.pml',
  'case-frame/lexical.pml',
  'case-frame/model.pml',
  'case-frame/order.pml',
  'case-frame/places.pml',
  'case-frame/plus.pml',
  'case-frame/signature.pml',
  'joint/antecedents.pml',
  'joint/candidates.pml',
  'joint/dependents.pml',
  'joint/exophora.pml',
  'joint/global.pml',
  'joint/labels.pml',
  'joint/local.pml',
  'joint/model.pml',
  'joint/selection.pml',
  'joint/slots.pml',
  'joint/traits.pml',
  'pas/candidates.pml',
  'pas/cases.pml',
  'pas/global.pml',
  'pas/local.pml',
  'pas/one-filler.pml',
  'pas/one-label.pml',
  'pas/paper.pml',
  'pas/signature.pml',
  'srl/global.pml',
  'srl/local.pml',
]
shipped_entries = ''
foreach path : shipped_paths
  shipped_entries += '{"' + path + '", R"pml(' + import('fs').read(path) + ')pml"},\n'
endforeach
configure_file(
  input: 'shipped_files.inc.in',
  output: 'shipped_files.inc',
  configuration: {'files': shipped_entries},
)

models_sources = files(
  'bound_facts.cpp',
  'english/facts.cpp',
  'english/roles.cpp',
  'english/scorer.cpp',
  'english/task.cpp',
  'folded_counts.cpp',
  'folds.cpp',
  'frames/case_frames.cpp',
  'frames/counter.cpp',
  'frames/dependents.cpp',
  'frames/frame.cpp',
  'frames/frame_counts.cpp',
  'frames/frames_file.cpp',
  'frames/kyoto_xml.cpp',
  'frames/marker_counts.cpp',
  'frames/noun_classes.cpp',
  'frames/senses.cpp',
  'frames/word_vectors.cpp',
  'japanese/facts.cpp',
  'japanese/facts_context.cpp',
  'japanese/facts_discourse.cpp',
  'japanese/facts_endings.cpp',
  'japanese/facts_frames.cpp',
  'japanese/facts_labels.cpp',
  'japanese/facts_preference.cpp',
  'japanese/facts_syntax.cpp',
  'japanese/facts_words.cpp',
  'japanese/labels.cpp',
  'japanese/lexicon_fillers.cpp',
  'japanese/lexicon_words.cpp',
  'japanese/mapping.cpp',
  'japanese/measure.cpp',
  'japanese/task.cpp',
  'japanese/text.cpp',
  'lexicon.cpp',
  'scorer.cpp',
  'shipped.cpp',
  'task.cpp',
)
models_lib = library(
  'kumiko_models',
  models_sources,
  dependencies: [engine_world, japanese_scorer, eigen, xxhash, dependency('expat')],
)
models = declare_dependency(link_with: models_lib, dependencies: [engine_world, japanese_scorer])
