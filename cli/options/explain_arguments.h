#pragma once

#include "runtime/options/ranges.h"
#include "workbench/explain.h"
#include "workbench/requests.h"

namespace kumiko {

// What to explain, and how much of it to show.
struct ExplainArguments {
  ExplainRequest request;
  int top = kDefaultReasons;

  void declare(Options& options) {
    options.text("--world", "NAME", request.world,
                 "The world's name, or its number if it has none");
    options.text("--atom", "ATOM", request.atom,
                 "Such as 'role(3, 0, \"ガ\")' (default: list the best answer)");
    options.text(
        "--arc", "FROM,TO,LABEL", request.arc,
        "In place of --atom: a relation, by the phrases of the document that --world names");
    options.integer(kTopRange, top, "Ground formulas to show");
    options.text("--lp", "FILE", request.lp_path,
                 "Write the world's 0/1 program in CPLEX LP format");
    options.flag("--trace", request.trace, "Show the cutting-plane rounds");
  }
};

}  // namespace kumiko
