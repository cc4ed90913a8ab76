#!/bin/sh
# Install what tests/web/other_browsers.py needs, from Debian.
set -eu

packages="firefox-esr webkit2gtk-driver xvfb xauth caddy openssl"
if dpkg -s $packages >/dev/null 2>&1; then exit 0; fi

if [ "$(id -u)" != 0 ]; then
    echo "Run this first, as root: apt-get install --no-install-recommends $packages" >&2
    exit 1
fi

export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -qq --no-install-recommends -o DPkg::Lock::Timeout=120 $packages >/dev/null
