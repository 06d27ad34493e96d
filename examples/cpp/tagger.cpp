// Trains a model on one .atoms file, and prints its answers for another.
//
//   g++ -std=c++20 tagger.cpp $(pkg-config --cflags --libs kumiko) -o tagger
//   ./tagger ../recipes/global.pml ../recipes/train.atoms ../recipes/test.atoms

#include <cstdio>
#include <exception>

#include "workbench/infer.h"
#include "workbench/train.h"

int main(int argc, char** argv) try {
  if (argc != 4) throw kumiko::UsageError("usage: tagger MODEL.pml TRAIN.atoms TEST.atoms");
  const kumiko::Data training = kumiko::find_data({.paths = {argv[2]}});
  kumiko::LoadedModel model = kumiko::load_model({.files = {argv[1]}}, training.format);
  kumiko::train_model(model, {.data = training});
  kumiko::infer(model, {.data = kumiko::find_data({.paths = {argv[3]}})}, {.format = "jsonl"});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
