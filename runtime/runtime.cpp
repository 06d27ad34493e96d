#include "runtime/runtime.h"

#include <array>
#include <atomic>
#include <bit>
#include <exception>
#include <map>
#include <tuple>

#include "engine/arrays/array_world.h"
#include "runtime/formats/registry.h"
#include "runtime/load_model.h"

namespace kumiko {
namespace {

// Past so many sets of plans, a new one replaces an old one.
constexpr std::size_t kMostIdlePlans = 16;
constexpr std::size_t kMostIdleShapes = 4;

// Owns one object or none, and hands it over atomically.
template <class Object>
class Slot {
 public:
  Slot() = default;
  Slot(const Slot&) = delete;
  Slot& operator=(const Slot&) = delete;
  ~Slot() { take(); }

  std::unique_ptr<Object> take() { return std::unique_ptr<Object>(object_.exchange(nullptr)); }

  // Takes `offered` only if the slot is empty.
  bool fill(std::unique_ptr<Object>& offered) {
    Object* none = nullptr;
    return object_.compare_exchange_strong(none, offered.get()) && offered.release() != nullptr;
  }

  // For a slot that is never emptied. If threads race, each makes an object and the first is kept.
  template <class Make>
  const Object& get_or(Make&& make) {
    if (object_.load() == nullptr) {
      std::unique_ptr<Object> made = make();
      fill(made);
    }
    return *object_.load();
  }

 private:
  std::atomic<Object*> object_ = nullptr;
};

// Binding every field by name means that a new option cannot be forgotten here.
auto all_fields(const InferenceOptions& options) {
  const auto& [mode, solver, absolute_scores, infinite_scores, profile, marginals, margins, best,
               samples, sampling, shows_best] = options;
  const auto& [choice, time_limit, work_limit, work_per_size, interruption, observer,
               keeps_small_scores, seeks_proof, substitution, dominance, search_effort,
               elimination_effort, least_matching, sequences, trees, tableaus, cliques, probing,
               reuse, uses_glpk, message_passing, cycles, cores, branching, neighbourhoods,
               annealing, partitions, grounds_rest, subtrees] = solver;
  return std::tuple(mode, absolute_scores, infinite_scores, profile, marginals, margins, best,
                    samples, sampling, shows_best, choice, time_limit, work_limit, work_per_size,
                    std::bit_cast<const void*>(interruption), observer, keeps_small_scores,
                    seeks_proof, substitution, dominance, search_effort, elimination_effort,
                    least_matching, sequences, trees, tableaus, cliques, probing, reuse, uses_glpk,
                    message_passing, cycles, cores, branching, neighbourhoods, annealing,
                    partitions, grounds_rest, subtrees);
}

}  // namespace

struct Runtime::Compiled {
  Compiled(const Model& model, const InferenceOptions& chosen)
      : options(chosen), inference(model, chosen) {}

  InferenceOptions options;
  Inference inference;
};

struct Runtime::Kept {
  struct ForFormat {
    Slot<Codec> codec;
    Slot<Runtime> copy;
  };

  Kept() {
    for (const DataFormat* format : data_formats()) by_format[format->name()];
  }

  std::unique_ptr<Compiled> take(const InferenceOptions& options) {
    for (Slot<Compiled>& slot : idle) {
      std::unique_ptr<Compiled> found = slot.take();
      if (!found) continue;
      if (all_fields(found->options) == all_fields(options)) return found;
      if (!slot.fill(found)) put_back(std::move(found));
    }
    return nullptr;
  }

  void put_back(std::unique_ptr<Compiled> compiled) {
    for (Slot<Compiled>& slot : idle) {
      if (slot.fill(compiled)) return;
    }
    Slot<Compiled>& replaced = idle[replacements++ % idle.size()];
    replaced.take();
    replaced.fill(compiled);
  }

  // By name, since a job may bring a variant of a format that only parses otherwise.
  std::map<std::string_view, ForFormat> by_format;
  std::array<Slot<Compiled>, kMostIdlePlans> idle;
  std::atomic<std::size_t> replacements = 0;
  std::array<Slot<Shapes>, kMostIdleShapes> idle_shapes;
};

Runtime::Runtime(LoadedModel&& model)
    : owned_(std::make_unique<LoadedModel>(std::move(model))),
      model_(*owned_),
      kept_(std::make_unique<Kept>()) {}

Runtime::Runtime(const LoadedModel& model) : model_(model), kept_(std::make_unique<Kept>()) {}

Runtime::~Runtime() = default;

const Runtime& Runtime::for_data(const DataFormat* format) const {
  if (format == nullptr || format->task() == nullptr) return *this;
  if (model_.task != nullptr && model_.task->reads(format->name())) return *this;
  return kept_->by_format.at(format->name()).copy.get_or([&] {
    return std::make_unique<Runtime>(copy_model(model_, &data_format_named(format->name())));
  });
}

const Codec& Runtime::codec(const DataFormat& format) const {
  return kept_->by_format.at(format.name()).codec.get_or([&] {
    return data_format_named(format.name()).fit(model_);
  });
}

Runtime::Plans::Plans(const Runtime& runtime, const InferenceOptions& options)
    : kept_(*runtime.kept_),
      compiled_(kept_.take(options)),
      exceptions_before_(std::uncaught_exceptions()) {
  if (!compiled_) compiled_ = std::make_unique<Compiled>(*runtime.model().model, options);
}

// An exception may leave a worker in the middle of a world, and a profile must start from zero.
Runtime::Plans::~Plans() {
  if (std::uncaught_exceptions() > exceptions_before_ || compiled_->options.profile) return;
  kept_.put_back(std::move(compiled_));
}

const Inference& Runtime::Plans::inference() const { return compiled_->inference; }

Runtime::ArrayPlans::ArrayPlans(const Runtime& runtime, bool must_be_brief)
    : kept_(*runtime.kept_) {
  for (Slot<Shapes>& slot : kept_.idle_shapes) {
    shapes_ = slot.take();
    if (shapes_) return;
  }
  if (must_be_brief) throw NotBrief();
  shapes_ = std::make_unique<Shapes>(*runtime.model().model);
}

Runtime::ArrayPlans::~ArrayPlans() {
  for (Slot<Shapes>& slot : kept_.idle_shapes) {
    if (slot.fill(shapes_)) return;
  }
}

}  // namespace kumiko
