#pragma once

#include <span>

#include "engine/world/symbols.h"
#include "workbench/compare/trial.h"
#include "workbench/errors/slots.h"

namespace kumiko {

// Gives the slots the facts that the last model among the systems reads or defines. With only files
// of answers, they are a shipped model's, or the data's tables that are not scored. No gold label
// is among them. Returns their names, by number.
[[nodiscard]] Symbols add_facts(const TestedSystems& tested, std::span<Slot> slots);

}  // namespace kumiko
