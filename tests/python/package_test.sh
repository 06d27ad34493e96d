#!/usr/bin/env bash
# Installs a wheel, a source archive or a git URL into a new environment, and uses it away from
# the checkout.
# usage: package_test.sh PYTHON PACKAGE
set -euo pipefail
examples=$(realpath "$(dirname "$0")/../../examples")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset PYTHONPATH KUMIKO_JUMAN_DIC KUMIKO_MECAB_DIC
"$1" -m venv "$scratch/venv"
PATH=$scratch/venv/bin:$PATH
pip install --quiet "$2"
cd "$scratch"
cp -r "$examples/python" "$examples/sample-corpus" .

kumiko demo | grep pas-global
(python -c 'import kumiko.torch' 2>&1 || true) | grep -F "pip install 'kumiko[torch]'"
pip install --quiet 'kumiko[japanese]'
kumiko demo | grep -A 9 'From plain text' | grep '←'

for numpy in 'numpy>=2' 'numpy<2'; do
  if ! pip install --quiet --only-binary :all: "$numpy" 2>/dev/null; then
    echo "skipped: this Python has no wheel of $numpy"
    continue
  fi
  python python/constrained_decoding.py
  rm -rf from-python from-command
  python - <<'END'
import os, pathlib, sys, kumiko
package = pathlib.Path(kumiko.__file__).parent
assert package.is_relative_to(sys.prefix) and (package / "py.typed").exists()
for dictionary in "KUMIKO_JUMAN_DIC", "KUMIKO_MECAB_DIC":
    assert os.environ[dictionary].startswith(sys.prefix)
model = kumiko.Model("pas-global").train("sample-corpus/knp", ids="sample-corpus/train.id")
model.write("sample-corpus/knp", "from-python")
model.save("model.kumiko")
END
  kumiko infer model.kumiko --data sample-corpus/knp -o from-command
  diff -r from-python from-command
done
echo "package: $2 works"
