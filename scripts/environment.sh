#!/usr/bin/env bash
# usage: environment.sh SPEC.yml PREFIX
# Makes the conda-forge environment PREFIX, unless it was already made from this very SPEC.
set -euo pipefail
spec=$1 prefix=$2
cmp -s "$spec" "$prefix/.made-from" && exit 0

client=$(command -v micromamba || command -v mamba || command -v conda || echo "${MAMBA_EXE:-${CONDA_EXE:-}}")
if [ -z "$client" ]; then
  cat >&2 <<'MESSAGE'
logitude gets its compiler and libraries from conda-forge, and found no conda client.
Install one of micromamba, mamba or conda, then run this command again. The smallest is micromamba:
  https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
MESSAGE
  exit 1
fi

echo "Making the environment $prefix from $spec. This happens once."
[ ! -d "$prefix/conda-meta" ] || rm -rf "$prefix"
log=$(mktemp)
trap 'rm -f "$log"' EXIT
# The clients disagree on how a file says "only this channel", so it is said on the command line.
mapfile -t packages < <(sed -n '/^dependencies:/,$ { s/ *#.*//; s/^ *- //p }' "$spec")
"$client" create --yes --prefix "$prefix" --override-channels --channel conda-forge "${packages[@]}" \
  >"$log" 2>&1 || { cat "$log" >&2; exit 1; }
cp "$spec" "$prefix/.made-from"
