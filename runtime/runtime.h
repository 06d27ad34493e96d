#pragma once

#include <memory>

#include "engine/solve/inference.h"
#include "runtime/data/data_format.h"

namespace kumiko {

class Shapes;

// A model at work. What is slow to make for it is made at the first need and then kept: its plans
// and their per-thread workers for each set of options, a codec for each format, and a copy that is
// compiled for another task's data. The model must not change meanwhile, so training ends with a
// new Runtime.
//
// Threads may share it. It has no lock, so a child process can use it whenever that was forked.
class Runtime {
 public:
  class Plans;
  class ArrayPlans;

  explicit Runtime(LoadedModel&& model);
  // Borrows the model, so that a caller who uses one only once can pass it for a Runtime.
  Runtime(const LoadedModel& model);  // NOLINT(google-explicit-constructor)
  ~Runtime();

  [[nodiscard]] const LoadedModel& model() const { return model_; }

  // This one, unless data in `format` needs the formulas compiled for its task. The format may be
  // null. Throws InputError and UsageError.
  [[nodiscard]] const Runtime& for_data(const DataFormat* format) const;
  // For one of data_formats().
  [[nodiscard]] const Codec& codec(const DataFormat& format) const;

 private:
  struct Compiled;
  struct Kept;

  std::unique_ptr<const LoadedModel> owned_;
  const LoadedModel& model_;
  std::unique_ptr<Kept> kept_;
};

// One job's use of a Runtime's plans and workers, which go back to it afterwards. Jobs that run at
// once each have their own.
class Runtime::Plans {
 public:
  Plans(const Runtime& runtime, const InferenceOptions& options);
  Plans(const Plans&) = delete;
  Plans& operator=(const Plans&) = delete;
  ~Plans();

  [[nodiscard]] const Inference& inference() const;

 private:
  Kept& kept_;
  std::unique_ptr<Compiled> compiled_;
  int exceptions_before_;
};

// The same for worlds that come as arrays, whose shapes serve all options.
class Runtime::ArrayPlans {
 public:
  // Throws NotBrief in place of compiling the model, if that is asked.
  ArrayPlans(const Runtime& runtime, bool must_be_brief);
  ArrayPlans(const ArrayPlans&) = delete;
  ArrayPlans& operator=(const ArrayPlans&) = delete;
  ~ArrayPlans();

  [[nodiscard]] Shapes& shapes() const { return *shapes_; }

 private:
  Kept& kept_;
  std::unique_ptr<Shapes> shapes_;
};

}  // namespace kumiko
