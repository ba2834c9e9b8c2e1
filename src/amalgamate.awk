# Joins the C files that it is given into one, with our headers in place of their #include lines. Every name but the
# entry points becomes static. That goes by the layout: only a declaration starts in the first column with a letter.

function is_global(line) {
    return line ~ /^[A-Za-z]/ && line !~ /^(static|typedef|enum|struct|ALWAYS_INLINE|EXPORTED) /
}

function copy(path,    line, quoted) {
    print "\n/* ---- " (path ~ /^src\// ? path : "sql/schema.sql") " ---- */"
    while ((getline line <path) > 0) {
        if (line == "#pragma once" || line == "#ifndef SQLITE_TILING_H") is_guarded[path] = 1
        if (line == "#pragma once") continue
        if (line ~ /^#include "/) {
            split(line, quoted, "\"")
            if (!is_guarded["src/" quoted[2]]) copy("src/" quoted[2])
            continue
        }
        if (is_global(line) && path != "src/sqlite/tiling.h") sub(/^(extern )?/, "static ", line)
        print line
    }
    close(path)
}

BEGIN {
    print "/* sqlite-tiling as one file, written by `make amalgamation`. Change the sources, not this."
    print " *"
    print " *     cc -O2 -fPIC -shared tiling.c -o tiling.so     a loadable extension"
    print " *     cc -O2 -DSQLITE_CORE -c tiling.c               to link statically; see tiling.h"
    print " */"
    print "#ifndef _DEFAULT_SOURCE\n#define _DEFAULT_SOURCE\n#endif"
    print "#ifndef _DARWIN_C_SOURCE\n#define _DARWIN_C_SOURCE\n#endif"
    print "#ifndef __USE_MINGW_ANSI_STDIO\n#define __USE_MINGW_ANSI_STDIO 1\n#endif"
    print "\n/* A fused multiplication and addition would change estimates, and with them seeded results. */"
    print "#ifdef __clang__\n#pragma STDC FP_CONTRACT OFF\n#else\n#pragma GCC optimize(\"fp-contract=off\")\n#endif"
    print "\n/* A few functions are there for the tests alone. */\n#pragma GCC diagnostic ignored \"-Wunused-function\""
    for (i = 1; i < ARGC; i++) copy(ARGV[i])
}
