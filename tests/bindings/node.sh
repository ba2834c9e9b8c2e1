#!/bin/sh
# Installs the npm package from its tarball, and tests it outside the checkout.
. tests/support/script.sh
. tests/support/packages.sh
version=$(shell :memory: 'SELECT tiling_version()')
install_tarball && cd "$work" || exit

same "version and platform" "$version $(node -p 'process.platform + " " + process.arch')" \
    "$(node -p 'const p = require("sqlite-tiling/package.json"); [p.version, p.os, p.cpu].join(" ")' 2>&1)"
same "load, with bound numbers" 2 "$(node -p '
    const db = new (require("better-sqlite3"))(":memory:");
    require("sqlite-tiling").load(db);
    db.prepare("SELECT boardcover(?, ?, ?)").pluck().get(2, 3, ".../...")' 2>&1)"
path=$(node --input-type=module -e 'import { getLoadablePath } from "sqlite-tiling"; console.log(getLoadablePath())')
same "the library is in the package" "$(pwd -P)/node_modules/sqlite-tiling" "$(dirname "$path")"
same "another client loads that path" "$version" "$(TILING_LIBRARY=$path shell :memory: 'SELECT tiling_version()' 2>&1)"
fails "load, with no database" "needs a database" node -e 'require("sqlite-tiling").load("my.db")'

cat >typed.ts <<'END'
import { getLoadablePath, load } from "sqlite-tiling";
load({ loadExtension: (path: string) => path === getLoadablePath() });
load("my.db");
END
same "TypeScript sees the types" "typed.ts(3" \
    "$("$built/npm/node_modules/.bin/tsc" --strict --noEmit --lib es5 --module node16 typed.ts 2>&1 | cut -d , -f 1)"
