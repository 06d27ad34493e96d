#pragma once

// Fits named arrays to a model's predicates.
//
// An array stands for one predicate. Its first axis is the batch, and it has a further axis for
// each argument: an Int is its own index, and a closed type's constants are in their declared
// order. An array without the first axis is shared by the batch.

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "engine/arrays/array_world.h"
#include "runtime/model/loaded_model.h"

namespace kumiko {

// If the predicate's last argument is a Double, that has no axis and is the element, and NaN
// means no atom. So does minus infinity, which also forbids every formula that it scores. Without a
// Double, an atom is true where the element is not 0 or NaN.
struct InputArray {
  std::string predicate;
  std::vector<std::size_t> shape;
  const double* elements = nullptr;  // The last axis runs fastest.
};

// These throw UsageError for what does not fit the model.

[[nodiscard]] ArrayBatch batch_of(const LoadedModel& model, const std::vector<InputArray>& inputs,
                                  bool must_be_brief);

// An Int axis of a hidden predicate is as long as the axes of the facts from which its `domain`
// takes that argument. Failing those, it is as long as the axes that share a variable with it, then
// as those that the formulas link to it at all, and then as the longest.
[[nodiscard]] ArrayLayout hidden_layout(const Program& program, const std::string& name,
                                        const ArrayBatch& batch);

// For decode(), which keeps to the shape that it has always promised: that of the first array with
// a batch and the same axes, or failing any the longest Int axis for each of its own. But an array
// that is too short, and counts other things, is passed over, such as a table for pairs of tags.
[[nodiscard]] ArrayLayout decoded_layout(const Program& program, const std::string& name,
                                         const ArrayBatch& batch);

// By predicate, a flag for each axis: whether the formulas link it to this argument of the hidden
// predicate, as they do all axes that count the words of a sentence.
[[nodiscard]] std::map<std::string, std::vector<bool>> linked_axes(
    const Program& program, const std::string& hidden, std::optional<std::size_t> argument);

// Calls `solve(world, number)` for each world of the batch in parallel, once it is read.
void for_each_world(Shapes& shapes, const ArrayBatch& batch, const InferenceOptions& options,
                    const std::function<void(ArrayWorld&, std::size_t)>& solve);

[[noreturn]] void refuse_outside(const World& world, const ArrayLayout& layout, Tuple atom);

}  // namespace kumiko
