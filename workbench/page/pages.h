#pragma once

// infer and eval, with a page of what they did.

#include <string>

#include "workbench/infer.h"
#include "workbench/page/explain_command.h"
#include "workbench/page/page.h"

namespace kumiko {

// As infer(). The page has no gold, since inference never reads it.
InferSummary infer_with_page(const LoadedModel& model, const InferRequest& request,
                             OutputRequest output, const ExplainCommand& command,
                             const std::string& name, Page& page, const Listener& listener = {});

// As evaluate(). If the answers are a parsing model's, the headline is that layer's.
[[nodiscard]] ScoreSheet evaluate_with_page(const Data& gold, const Data& system,
                                            const NamedValues& scorer_options,
                                            const ExplainCommand& command, const std::string& name,
                                            Page& page, const Listener& listener = {});

}  // namespace kumiko
