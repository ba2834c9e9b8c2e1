#include "sqlite/stored/import.h"

#include <stdlib.h>

#include "sqlite/arguments.h"
#include "sqlite/puzzle_arguments.h"
#include "sqlite/stored/store.h"

/* The parameters of every statement here. ?1 to ?4 are the puzzle. */
enum { HEIGHT = 1, WIDTH, TEXT, PIECES, NAME, EXPECTED, ID };

typedef struct GivenId {
    int64_t id;
    size_t number;
} GivenId;

static int compare_ids(const void *left, const void *right) {
    const GivenId *a = left, *b = right;
    return a->id != b->id ? (a->id < b->id ? -1 : 1) : (a->number > b->number) - (a->number < b->number);
}

static bool ids_differ(Job *job, PuzzleFile file) {
    JobMark mark = job_mark(job);
    GivenId *ids = job_alloc(job, file.puzzles, sizeof *ids);
    size_t count = 0;
    file.before_puzzle = job_mark(job);
    while (ids && puzzle_file_next(job, &file))
        if (file.puzzle.has_id) ids[count++] = (GivenId){file.puzzle.id, file.puzzle.number};
    if (!ids || !job_ok(job)) return false;
    qsort(ids, count, sizeof *ids, compare_ids);
    for (size_t i = 1; i < count; i++)
        if (ids[i].id == ids[i - 1].id)
            return JOB_REJECT(job, "puzzles %zu and %zu of the file both have the id %lld", ids[i - 1].number,
                              ids[i].number, (long long)ids[i].id);
    job_rewind(job, mark);
    return true;
}

/* A file's name may be in any encoding. Its bytes that are not UTF-8 are spelled out, as in messages. */
static bool read_name(Call *call, Span *name) {
    Span given;
    Text text = {.job = &call->job};
    if (!argument_text(call, 0, "name", &given)) return false;
    for (size_t at = 0; at < given.length && job_ok(&call->job);) {
        Quoted spelled = span_quote_character(given, at);
        uint32_t character = span_next(given, &at);
        character < NOT_UTF8 ? text_code_point(&text, character)
                             : text_append(&text, (Span){spelled.text + 1, strlen("<0xE9>")});
    }
    *name = text_span(&text);
    return name->length > 0 ? job_ok(&call->job) : JOB_REJECT(&call->job, "name is NULL or empty");
}

bool import_open(Call *call, Import *import) {
    Job *job = &call->job;
    const PieceSet *checked = NULL;
    job->limits.seconds = 0; /* the work is in proportion to the argument */
    if (!read_name(call, &import->name) || !argument_text(call, 3, "pieces", &import->pieces) ||
        !argument_pieces(call, 3, &checked) || !puzzle_file_open(call, 1, KINDS, &import->file))
        return false;
    import->pieces = span_trim(import->pieces);
    if (import->file.kind == DOMINOES && import->pieces.length > 0)
        return JOB_REJECT(job, "pieces is given, but the file holds sliding dominoes");
    if (import->file.is_csv && !ids_differ(job, import->file)) return false;
    import->matches = job_zalloc(job, import->file.puzzles, sizeof(Match));
    import->file.before_puzzle = job_mark(job);
    return import->matches != NULL;
}

static void bind_puzzle(Store *store, sqlite3_stmt *statement, const Import *import, const FilePuzzle *puzzle,
                        Value id) {
    Text name = {.job = &store->call->job};
    if (puzzle->name.length == 0) {
        text_append(&name, import->name);
        text_char(&name, '#');
        text_number(&name, puzzle->number);
    }
    const Value values[] = {
        [HEIGHT] = value_integer(puzzle->grid.height),
        [WIDTH] = value_integer(puzzle->grid.width),
        [TEXT] = value_text(text_span(&puzzle->text)),
        [PIECES] = value_text(puzzle->pieces.length > 0 ? puzzle->pieces : import->pieces),
        [NAME] = value_text(puzzle->name.length > 0 ? puzzle->name : text_span(&name)),
        [EXPECTED] = value_text(puzzle->expected),
        [ID] = id,
    };
    for (int index = HEIGHT; index <= ID; index++) store_bind(store, statement, index, values[index]);
}

static bool match_all(Store *store, Import *import) {
    Job *job = &store->call->job;
    const KindNames *names = store_names(import->file.kind);
    const char *by_name_format = "SELECT id FROM main.%s WHERE name = ?5 AND (%s) IS (%s) AND id %s ?7 "
                                 "ORDER BY id LIMIT 1";
    sqlite3_stmt *by_id = store_prepare(store, "SELECT (%s) IS (%s) FROM main.%s WHERE id = ?7",
                                        names->inputs, names->input_marks, names->puzzles),
                 *by_name[] = {
                     store_prepare(store, by_name_format, names->puzzles, names->inputs, names->input_marks,
                                   ">"),
                     store_prepare(store, by_name_format, names->puzzles, names->inputs, names->input_marks,
                                   "<="),
                 };
    /* Looking first beyond the last match pairs twins in their order, and is quick when many share a name. */
    int64_t last_id = INT64_MIN, is_same = 0;
    for (PuzzleFile file = import->file; job_ok(job) && puzzle_file_next(job, &file);) {
        const FilePuzzle *puzzle = &file.puzzle;
        Match *match = &import->matches[puzzle->number - 1];
        if (puzzle->has_id) {
            bind_puzzle(store, by_id, import, puzzle, value_integer(puzzle->id));
            *match = (Match){store_number(store, by_id, &is_same), puzzle->id};
            if (match->is_stored && !is_same)
                return JOB_REJECT(
                    job, "puzzle %zu of the file has the id %lld, which a different stored puzzle has",
                    puzzle->number, (long long)puzzle->id);
        }
        for (size_t i = 0; !puzzle->has_id && !match->is_stored && i < COUNT_OF(by_name); i++) {
            bind_puzzle(store, by_name[i], import, puzzle, value_integer(last_id));
            *match = (Match){store_number(store, by_name[i], &last_id)};
            match->id = last_id;
        }
    }
    return job_ok(job);
}

bool import_match(Call *call, Import *import) {
    Store store = {call};
    match_all(&store, import);
    return store_close(&store);
}

bool import_add(Call *call, Import *import, int64_t *added) {
    Job *job = &call->job;
    Store store = {call};
    const KindNames *names = store_names(import->file.kind);
    /* OR ABORT overrides any ON CONFLICT of the user's, which could drop or replace a row. */
    sqlite3_stmt *insert = store_prepare(
                     &store, "INSERT OR ABORT INTO main.%s(%s, name, expected, id) VALUES (%s, ?5, ?6, ?7)",
                     names->puzzles, names->inputs, names->input_marks),
                 *update = store_prepare(
                     &store, "UPDATE OR ABORT main.%s SET expected = ?6 WHERE id = ?7 AND expected IS NOT ?6",
                     names->puzzles);
    store_begin(&store);
    match_all(&store, import);
    /* Puzzles with an id go first, so that none of the others is given it. */
    for (int with_id = import->file.is_csv; with_id >= 0; with_id--) {
        for (PuzzleFile file = import->file; job_ok(job) && puzzle_file_next(job, &file);) {
            const FilePuzzle *puzzle = &file.puzzle;
            Match match = import->matches[puzzle->number - 1];
            if (puzzle->has_id != with_id || (match.is_stored && puzzle->expected.length == 0)) continue;
            sqlite3_stmt *write = match.is_stored ? update : insert;
            bind_puzzle(&store, write, import, puzzle,
                        match.is_stored || with_id ? value_integer(match.id) : (Value){0});
            store_step(&store, write);
            *added += !match.is_stored;
        }
    }
    store_commit(&store);
    return store_close(&store);
}
