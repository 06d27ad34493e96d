#!/usr/bin/env bash
# Builds a manylinux wheel for one Python, with the libraries that it needs and their licences.
# usage: make_wheel.sh PYTHON OUTPUT_FOLDER DEBIAN_PACKAGE...
# The packages are those whose headers or data go into the wheel. Prints the wheel's path.
set -euo pipefail
python=$1 output=$2 packages=("${@:3}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch" build-wheel' EXIT
exec 3>&1 >&2

"$python" -m venv "$scratch/tools"
PATH=$scratch/tools/bin:$PATH
pip install --quiet auditwheel build patchelf wheel
# With a folder as deep as build/, ccache can reuse what it compiled for another Python.
rm -rf build-wheel
pyproject-build --wheel --outdir "$scratch/plain" -Csetup-args=-Dwerror=true -Cbuild-dir=build-wheel \
  -Ccompile-args="-j$(nproc)"
auditwheel repair --wheel-dir "$scratch/repaired" "$scratch"/plain/*.whl
wheel unpack --dest "$scratch/unpacked" "$scratch"/repaired/*.whl

root=$(echo "$scratch"/unpacked/*)
for carried in "$root"/kumiko.libs/*; do
  # auditwheel puts eight digits of a hash into each library's name.
  name=$(basename "$carried" | sed -E 's/-[0-9a-f]{8}\./\./')
  packages+=("$(dpkg-query --search "*/$name" | awk -F : 'NR == 1 { print $1 }')")
done
licences=$(echo "$root"/*.dist-info)/licenses
mkdir -p "$licences"
for package in "${packages[@]}"; do cp -L "/usr/share/doc/$package/copyright" "$licences/$package"; done
# Debian's notices refer to these for the full texts.
cp -rL /usr/share/common-licenses "$licences"
dpkg-query --show --showformat '${source:Package} ${source:Version}\n' "${packages[@]}" |
  sort -u >"$licences/debian-sources.txt"

mkdir -p "$output" "$scratch/packed"
wheel pack --dest-dir "$scratch/packed" "$root"
mv "$scratch"/packed/*.whl "$output"
echo "$output/$(basename "$scratch"/repaired/*.whl)" >&3
