#!/bin/sh
# Finds Chromium and Firefox, or installs Debian's, and runs the page's tests. Run by `make test-browser`.
set -eu
missing=
[ -n "${CHROMIUM:-}" ] || command -v chromium >/dev/null || missing=chromium
[ -n "${FIREFOX:-}" ] || command -v firefox-esr >/dev/null || missing="$missing firefox-esr"
if [ -n "$missing" ]; then
    command -v apt-get >/dev/null || { echo "Please install $missing, or set CHROMIUM and FIREFOX to their paths." >&2 && exit 1; }
    [ "$(id -u)" -eq 0 ] && sudo='' || sudo=sudo
    $sudo apt-get update -qq
    # shellcheck disable=SC2086 # one word per package
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing fonts-dejavu-core
fi
CHROMIUM=${CHROMIUM:-$(command -v chromium)} FIREFOX=${FIREFOX:-$(command -v firefox-esr)} exec node tests/browser/run.mjs
