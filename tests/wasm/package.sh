#!/bin/sh
# Installs the WebAssembly package from its tarball, and tests it outside the checkout.
. tests/support/script.sh
root=$PWD
built=$(cd "$BUILD" && pwd)
cp tests/wasm/*.mjs "$work"
cd "$work" && echo '{}' >package.json && npm install --offline --silent "$built"/packages/wasm/*.tgz || exit

for cases in "$root"/tests/cases/*.sql; do
    cat "$root/tests/support/prologue.sql" "$cases" "$root/tests/support/epilogue.sql" | node run_cases.mjs ||
        echo "FAIL $cases: exit status $?"
done
for script in api.mjs subpaths.mjs; do
    node "$script" || echo "FAIL $script: exit status $?"
done

# block LANGUAGE: prints that block of the manual's section.
block() {
    awk -v fence="\`\`\`$1" '
        /^```/ { is_inside = is_ours && $0 == fence; next }
        /^#+ / { is_ours = /WebAssembly/ }
        is_inside' "$root/docs/clients.md"
}
block js >example.mjs
want=$(block text)
same "the manual's example" "${want:-an example in docs/clients.md}" "$(node example.mjs 2>&1)"
