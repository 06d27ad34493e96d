#!/usr/bin/env bash
# Installs into a scratch folder. The command, and a program built against the library, must agree.
set -euo pipefail
examples=$1/examples build=$2 prefix=$3
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
meson install -C "$build" --no-rebuild --quiet --destdir "$scratch/root"
installed=$scratch/root$prefix
cp -r "$examples"/recipes/* "$examples/cpp/tagger.cpp" .

"$installed/bin/kumiko" demo | grep pas-global
"$installed/bin/kumiko" check "$installed/share/kumiko/models/pas/global.pml"
"$installed/bin/kumiko" train global.pml --data train.atoms -o model.kumiko
"$installed/bin/kumiko" infer model.kumiko --data test.atoms --to jsonl -o expected.jsonl

read -ra flags < <(pkg-config --define-variable=prefix="$installed" --cflags --libs \
  "$(find "$installed" -name kumiko.pc)")
c++ -std=c++20 tagger.cpp "${flags[@]}" -o tagger
./tagger global.pml train.atoms test.atoms | cmp - expected.jsonl
grep -q Food expected.jsonl
