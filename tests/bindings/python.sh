#!/bin/sh
# Installs the Python package from a wheel and from git, and tests it outside the checkout.
. tests/support/script.sh
. tests/support/packages.sh
[ -n "$python" ] || { echo "FAIL no Python here can load extensions; name one in PYTHON" && exit; }
version=$(shell :memory: 'SELECT tiling_version()')

# installed NAME: what the package in that environment says of itself.
installed() {
    (cd "$work" && "$1/bin/python" -c '
import importlib.metadata, os, sqlite3, sys, sqlite_tiling
db = sqlite3.connect(":memory:")
sqlite_tiling.load(db)
print(importlib.metadata.version("sqlite-tiling"), *db.execute("SELECT boardcover(2, 3, ?)", [".../..."]).fetchone())
print(sqlite_tiling.loadable_path().startswith(os.path.realpath(sys.prefix)))' 2>&1)
}
want=$(printf '%s 2\nTrue' "$version")

install_wheel || exit
same "from a wheel" "$want" "$(installed venv)"
same "the wheel's tag" "1" "$(find "$built/packages" -name "*-$version-py3-none-*$(uname -m).whl" | grep -c .)"

# A repository of its own, so that what is not yet committed is tested too.
mkdir "$work/clone"
cp -R Makefile sql src tests "$work/clone"
(
    unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
    cd "$work/clone" && git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm test
) || exit
url="git+file://$work/clone#subdirectory=src/bindings/python"
(export CFLAGS=-O0 && pip_install from-git "$url")
same "from a git URL" "$want" "$(installed from-git)"
(export CC=false && fails "with no compiler" "needs GNU make, a C compiler" pip_install broken "$url")

cd "$work" || exit
printf 'import sqlite3, sqlite_tiling\nsqlite_tiling.load(sqlite3.connect(""))\nsqlite_tiling.load("my.db")\n' >typed.py
same "mypy sees the types" "typed.py:3" \
    "$(mypy --strict --no-error-summary --python-executable venv/bin/python typed.py 2>&1 | cut -d : -f 1,2)"

venv/bin/python "$root/tests/bindings/main.py"
