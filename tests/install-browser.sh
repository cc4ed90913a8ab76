#!/bin/sh
# Install Chromium for tests/web, where that takes no password. A failed install fails the run, so that CI never
# passes by skipping those tests. tests/web/conftest.py looks for the same names.
set -eu

sh "$(dirname "$0")/web/coordinator/install-axe.sh"

for name in chromium chromium-browser google-chrome; do
    if command -v "$name" >/dev/null; then exit 0; fi
done

if [ "$(id -u)" != 0 ] || ! grep -qx 'ID=debian' /etc/os-release 2>/dev/null; then
    echo "Chromium is not on PATH, so the browser tests in tests/web will be skipped. Install it to run them." >&2
    exit 0
fi

echo "Installing Chromium for the browser tests" >&2
export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=120 chromium >/dev/null
