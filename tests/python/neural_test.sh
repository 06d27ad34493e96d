#!/usr/bin/env bash
# Runs Python with its own PyTorch, and with a release of transformers that suits even Debian's.
# usage: neural_test.sh PYTHON VENV ARGUMENT...
set -euo pipefail
python=$1 venv=$2
has() { "$1" -c "import importlib.util as u; exit(not u.find_spec('$2'))" 2>/dev/null; }
if ! has "$python" torch; then
  echo "skipped: this Python has no PyTorch"
  exit 77
fi
if ! has "$venv/bin/python" transformers; then
  if ! "$python" -m venv --system-site-packages "$venv" ||
    ! "$venv/bin/python" -m pip install --quiet --retries 1 --only-binary :all: "transformers==4.46.*"; then
    echo "skipped: pip could not install transformers"
    exit 77
  fi
fi
exec "$venv/bin/python" "${@:3}"
