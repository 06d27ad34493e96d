#include "cli/options/train_arguments.h"

namespace kumiko {

void TrainArguments::declare(Options& options) {
  options
      .texts("--dev", "PATH", dev_.paths,
             "Held-out data: show F after each epoch, and keep the best")
      .greedy = true;
  options.text("--dev-ids", "FILE", dev_.ids,
               "Picks from --dev, or else holds these out of --data");
  options.flag("--calibrate", request_.calibrate,
               "Fit confidences on the held-out data, for `infer --min-confidence`");
  options
      .texts("--unlabelled", "PATH", unlabelled_,
             "Data without labels: learn from the model's own answers to it too")
      .greedy = true;
  options.text("--world-weights", "FILE", request_.world_weights,
               "Lines of an id and how much that world or document counts");
  declare_learning(options, request_.options, request_.chosen);
  declare_inference(options, request_.options.inference);
  declare_scorer(options, request_.scorer_options);
}

TrainRequest TrainArguments::request(const Inputs& inputs) const {
  TrainRequest request = request_;
  request.with = inputs.with;
  find_training_data(inputs.data, dev_, request, unlabelled_, inputs.model);
  return request;
}

}  // namespace kumiko
