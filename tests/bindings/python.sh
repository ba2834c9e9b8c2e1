#!/bin/sh
# Installs the Python package in each way that the manual gives, and tests it outside the checkout.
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
export CFLAGS=-O0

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
pip_install from-git "$url"
same "from a git URL" "$want" "$(installed from-git)"
(export CC=false && fails "with no compiler" "needs GNU make, a C compiler" pip_install broken "$url")

build_package sdist || exit
sdist=$built/packages/sqlite_tiling-$version.tar.gz
pip_install from-sdist "$sdist"
same "from the source package" "$want" "$(installed from-sdist)"

# Compiling is slow and tested above, so from here on a stand-in for make hands over the library that we have.
cat >"$work/make" <<END
#!/bin/sh
for target; do :; done
cp "$built/\${target##*/}" "\$target"
END
chmod +x "$work/make"
export MAKE="$work/make"
project=$work/clone/src/bindings/python

pip_install editable "--editable=$project"
echo 'edited = True' >>"$project/sqlite_tiling/tables.py"
same "editable" "True 2" "$(cd "$work" && editable/bin/python -c '
import sqlite3, sqlite_tiling
sqlite_tiling.create_tables("editable.db")
db = sqlite3.connect("editable.db")
sqlite_tiling.load(db)
print(sqlite_tiling.tables.edited, *db.execute("SELECT boardcover(2, 3, ?)", [".../..."]).fetchone())' 2>&1)"
cp "$root/src/bindings/python/sqlite_tiling/tables.py" "$project/sqlite_tiling"

(cd "$project" && "$python" -m build >"$work/output" 2>&1) || cat "$work/output"
same "python -m build gives what make gives, even after an editable install" "" \
    "$(cmp "$sdist" "$project"/dist/*.tar.gz 2>&1 && cmp "$built"/packages/*.whl "$project"/dist/*.whl 2>&1)"

cd "$work" || exit
printf 'import sqlite3, sqlite_tiling\nsqlite_tiling.load(sqlite3.connect(""))\nsqlite_tiling.load("my.db")\n' >typed.py
same "mypy sees the types" "typed.py:3" \
    "$(mypy --strict --no-error-summary --python-executable venv/bin/python typed.py 2>&1 | cut -d : -f 1,2)"

venv/bin/python "$root/tests/bindings/main.py"
