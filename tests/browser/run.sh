#!/bin/sh
# Finds Chromium, or installs Debian's, and runs the page's tests. Run by `make test-browser`.
set -eu
if [ -z "${CHROMIUM:-}" ] && ! command -v chromium >/dev/null; then
    command -v apt-get >/dev/null || { echo "Please install Chromium, or set CHROMIUM to its path." >&2 && exit 1; }
    [ "$(id -u)" -eq 0 ] && sudo='' || sudo=sudo
    $sudo apt-get update -qq
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core
fi
CHROMIUM=${CHROMIUM:-$(command -v chromium)} exec node tests/browser/run.mjs
