#!/usr/bin/env bash
# Drives the report in headless Chromium, first installing that and its driver if they are missing.
set -euo pipefail
cd "$(dirname "$0")/.."

if ! command -v chromium >/dev/null; then
  as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends chromium fonts-dejavu-core
fi

# Playwright only drives the browser above. It is never asked to fetch one of its own.
driver=build/browser
if ! cmp -s tests/browser/requirements.txt "$driver/made-from"; then
  python -m venv --clear "$driver"
  "$driver/bin/pip" install --quiet --requirement tests/browser/requirements.txt
  cp tests/browser/requirements.txt "$driver/made-from"
fi

exec "$driver/bin/python" -m pytest --quiet tests/browser "$@"
