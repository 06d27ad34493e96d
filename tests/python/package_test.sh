#!/usr/bin/env bash
# Installs a wheel or a git URL into a new environment, and uses it away from the checkout.
# usage: package_test.sh PYTHON PIP_ARGUMENT...
set -euo pipefail
examples=$(realpath "$(dirname "$0")/../../examples")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset PYTHONPATH
# The system supplies NumPy and the build tools, so nothing is downloaded.
"$1" -m venv --system-site-packages "$scratch/venv"
"$scratch/venv/bin/pip" install --quiet --no-index --no-build-isolation --no-cache-dir "${@:2}"
cd "$scratch"
cp -r "$examples/python" "$examples/sample-corpus" .

venv/bin/kumiko demo | grep pas-global
venv/bin/python python/constrained_decoding.py
venv/bin/python - <<'END'
import pathlib, sys, kumiko
package = pathlib.Path(kumiko.__file__).parent
assert package.is_relative_to(sys.prefix) and (package / "py.typed").exists()
model = kumiko.Model("pas-global").train("sample-corpus/knp", ids="sample-corpus/train.id")
model.write("sample-corpus/knp", "from-python")
model.save("model.kumiko")
END
venv/bin/kumiko infer model.kumiko --data sample-corpus/knp -o from-command
diff -r from-python from-command
echo "package: ${*: -1} works"
