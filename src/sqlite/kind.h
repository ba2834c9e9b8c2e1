/* The two kinds of puzzle. */
#ifndef TILING_SQLITE_KIND_H
#define TILING_SQLITE_KIND_H

typedef enum Kind { BOARDS, DOMINOES, KINDS } Kind;

/* As the column `kind` of the views has it. */
static inline const char *kind_name(Kind kind) { return kind == BOARDS ? "board" : "domino"; }

#endif
