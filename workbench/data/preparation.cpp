#include "workbench/data/preparation.h"

#include "workbench/data/pipeline.h"

namespace kumiko {

Preparation::Preparation(LoadedModel& model, Data data, const ExtraTables& with,
                         const Listener& listener)
    : data_(std::move(data)) {
  if (data_.format == nullptr) data_.format = model.format;
  const Task* task = data_.format->task();
  if (task == nullptr) return;
  if (!data_.files.empty() || data_.ids || data_.left_out) {
    Source source(data_, *data_.format);
    source.on_skipped = [&](const std::string& id) { with.excuse(id); };
    Messages none;
    for (Entry& entry : load_entries(source, listener)) {
      // The task wants the picked documents side by side, and a Document cannot be copied.
      if (entry.in_memory != nullptr) {
        entry.piece.text = entry.in_memory->text;
        entry.in_memory = nullptr;
        data_.format->parse(entry, none);
      }
      documents_.push_back(std::move(entry.parsed));
      files_.push_back(entry.file);
    }
    data_ = {.format = data_.format, .documents = documents_};
  }
  // Trained weights go with the lexicon that they were trained on.
  if (!model.trained) model.sections.clear();
  model.sections = task->prepare(model.program(), data_.documents, model.sections, model.settings);
}

}  // namespace kumiko
