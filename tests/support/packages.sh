# shellcheck shell=sh
# Sourced after script.sh. Installs the packages as a user would, in $work and so outside the checkout.
# shellcheck disable=SC2154 # script.sh sets $work
unset MAKEFLAGS MAKELEVEL MFLAGS PYTHONPATH
export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1 PYTHONDONTWRITEBYTECODE=1
root=$PWD
built=$(cd "$BUILD" && pwd)
export NODE_PATH="$built/npm/node_modules${NODE_PATH:+:$NODE_PATH}"

# The first Python that can load extensions, or nothing.
python=$(for candidate in "${PYTHON:-python3}" /usr/bin/python3; do
    "$candidate" -c 'import sqlite3; sqlite3.Connection.load_extension' 2>/dev/null && echo "$candidate" && break
done)

build_package() { "${MAKE:-make}" -s -C "$root" "$1" BUILD="$BUILD" PYTHON="$python" >/dev/null; }

# pip_install NAME REQUIREMENT: into a new environment, $work/NAME, that sees the system's APSW and Dask.
pip_install() {
    "$python" -m venv --without-pip --system-site-packages "$work/$1" &&
        (cd "$work" && "$1/bin/python" -m pip install --quiet "$2")
}

# Gives $work/venv.
install_wheel() {
    [ -d "$work/venv" ] || { build_package wheel && pip_install venv "$built"/packages/*.whl; }
}

# Gives $work/node_modules.
install_tarball() {
    build_package npm-package &&
        (cd "$work" && echo '{}' >package.json && npm install --offline --silent "$built"/packages/*.tgz)
}
