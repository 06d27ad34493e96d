engine_explain_lib = library(
  'kumiko_engine_explain',
  files('conflict.cpp', 'lp_text.cpp', 'trace.cpp'),
  dependencies: engine_inference,
)
engine_explain = declare_dependency(link_with: engine_explain_lib, dependencies: engine_inference)
