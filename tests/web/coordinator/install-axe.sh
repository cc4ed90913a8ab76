#!/bin/sh
# Install axe-core, which judges the screens' accessibility, beside the tests' Python packages.
set -eu

VERSION=4.14.1
FOLDER="$(dirname "$0")/../../../.venv/axe"

if grep -qs "\"version\": \"$VERSION\"" "$FOLDER/node_modules/axe-core/package.json"; then exit 0; fi

if ! command -v npm >/dev/null; then
    echo "npm is not on PATH, so the accessibility tests will be skipped. Install it to run them." >&2
    exit 0
fi

npm install --silent --ignore-scripts --no-audit --no-fund --prefix "$FOLDER" "axe-core@$VERSION"
