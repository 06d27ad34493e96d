#include "runtime/data/preparation.h"

namespace kumiko {

Preparation::Preparation(LoadedModel& model, Data data, const Listener& listener,
                         std::span<const Data> scored, Aim aim)
    : data_(std::move(data)) {
  if (data_.format == nullptr) data_.format = model.format;
  const Task* task = data_.format->task_for(model);
  if (task != nullptr || !scored.empty()) {
    data_ = held_.emplace(data_, *data_.format, listener, scored).data();
  }
  if (model.front_end && !(held_ && held_->entries().empty())) {
    model = model.front_end->translate(model, data_, {aim}, listener);
  }
  if (task == nullptr) return;
  // Trained weights go with the lexicon that they were trained on.
  if (!model.trained) model.sections.clear();
  model.sections = task->prepare(*model.model, data_.documents, model.sections, model.settings);
}

}  // namespace kumiko
