/* Scores the stored puzzles that are due. It is the one statement of what is stored for a score: the Python
 * package has its workers run this, and copies the rows.
 *
 * Puzzles are copied out in batches, so that no lock is held while one is counted. Scores wait in memory, and
 * are committed about every half second, also from the polls of a long count. */
#include "base/system.h"
#include "sqlite/stored/stored.h"

/* These are guesses. A count that holds RISKY_BYTES is one for which the system might kill the process. */
enum { PUZZLES_PER_BATCH = 8192, BYTES_PER_BATCH = 2 << 20, RISKY_BYTES = 64 << 20 };
static const double SECONDS_BETWEEN_COMMITS = 0.5;

/* A copy of a stored puzzle, which is saved beside its score. */
typedef struct PuzzleCopy {
    Kind kind;
    Status status;
    bool has_attempt;
    int64_t id, version, unfinished; /* the last two as in score_attempts */
    Value inputs[MOST_INPUTS], score[MOST_OUTPUTS];
} PuzzleCopy;

/* A plain UPDATE or INSERT of one row, which take the same parameters. REPLACE would fire the user's ON
 * DELETE CASCADE, and like an upsert it would override the conflict clauses in their triggers. */
typedef struct RowWriter {
    sqlite3_stmt *find, *update, *insert;
} RowWriter;

typedef struct Scorer {
    Call *call;
    Transaction transaction;
    Backlog backlog;
    RowWriter scores[KINDS], attempts;
    sqlite3_stmt *drop_attempt;
    PuzzleCopy *batch;
    size_t capacity, fetched, scored, saved; /* saved <= scored <= fetched */
    JobMark before_texts;
    char *room; /* for the batch's texts */
    size_t room_left;
    double saved_at, puzzle_started_at;
    bool is_noted;       /* whether the database knows that the current puzzle is under way */
    int64_t done, total; /* of the whole run; the total is 0 unless progress is shown */
    Host host;           /* the one that `puzzle` was opened with */
    Call puzzle;
} Scorer;

static void drop_orphans(Scorer *scorer) {
    Call *call = scorer->call;
    transaction_begin(&scorer->transaction);
    for (const KindNames *names = KIND_NAMES; names < KIND_NAMES + KINDS; names++) {
        sql_write(call, sql_prepare(call, "DELETE FROM main.%s WHERE id NOT IN (SELECT id FROM main.%s)",
                                    names->scores, names->puzzles));
        sql_write(
            call,
            sql_prepare(
                call,
                "DELETE FROM main.score_attempts WHERE kind = %Q AND id NOT IN (SELECT id FROM main.%s)",
                names->kind, names->puzzles));
    }
    transaction_commit(&scorer->transaction);
}

static void prepare_saving(Scorer *scorer) {
    static const char marks[] = "?,?,?,?,?,?,?,?,?,?,?,?,?,"; /* MOST_INPUTS + MOST_OUTPUTS */
    Call *call = scorer->call;
    for (Kind kind = 0; kind < KINDS; kind++) {
        const KindNames *names = &KIND_NAMES[kind];
        int length = 2 * (names->input_count + names->output_count);
        RowWriter *writer = &scorer->scores[kind];
        writer->find =
            sql_prepare(call, "SELECT id FROM main.%s WHERE id >= ? ORDER BY id LIMIT 1", names->scores);
        writer->update = sql_prepare(call, "UPDATE main.%s SET (%s, refused_at) = (%.*s?) WHERE id = ?",
                                     names->scores, names->score_columns, length, marks);
        writer->insert = sql_prepare(call, "INSERT INTO main.%s(%s, refused_at, id) VALUES (%.*s?, ?)",
                                     names->scores, names->score_columns, length, marks);
    }
    RowWriter *writer = &scorer->attempts;
    writer->find = sql_prepare(call, "SELECT 1 FROM main.score_attempts WHERE kind = ?1 AND id = ?2");
    writer->update = sql_prepare(
        call, "UPDATE main.score_attempts SET version = ?3, unfinished = ?4 WHERE kind = ?1 AND id = ?2");
    writer->insert = sql_prepare(
        call, "INSERT INTO main.score_attempts(kind, id, version, unfinished) VALUES (?1, ?2, ?3, ?4)");
    scorer->drop_attempt = sql_prepare(call, "DELETE FROM main.score_attempts WHERE kind = ?1 AND id = ?2");
}

static sqlite3_stmt *bind_attempt(Call *call, sqlite3_stmt *statement, const PuzzleCopy *entry) {
    sql_bind(call, statement, 1, value_string(KIND_NAMES[entry->kind].kind));
    sql_bind(call, statement, 2, value_integer(entry->id));
    return statement;
}

static void note_attempt(Scorer *scorer, PuzzleCopy *entry, int64_t version, int64_t unfinished) {
    Call *call = scorer->call;
    const RowWriter *writer = &scorer->attempts;
    bool has_row = sql_number(call, bind_attempt(call, writer->find, entry), NULL);
    sqlite3_stmt *note = bind_attempt(call, has_row ? writer->update : writer->insert, entry);
    sql_bind(call, note, 3, value_integer(version));
    sql_bind(call, note, 4, value_integer(unfinished));
    sql_write(call, note);
    entry->has_attempt = true;
}

/* The ids from `first` up to `end` have no row of scores. That holds for one transaction. */
typedef struct Unscored {
    int64_t first, end;
} Unscored;

/* New puzzles come in long runs, so one lookup serves many. */
static bool has_score_row(Scorer *scorer, const PuzzleCopy *entry, Unscored *known) {
    if (entry->id >= known->first && entry->id < known->end) return false;
    sqlite3_stmt *find = scorer->scores[entry->kind].find;
    *known = (Unscored){entry->id, INT64_MAX};
    sql_bind(scorer->call, find, 1, value_integer(entry->id));
    return sql_number(scorer->call, find, &known->end) && known->end == entry->id;
}

static void save_entry(Scorer *scorer, PuzzleCopy *entry, Unscored *known) {
    Call *call = scorer->call;
    const KindNames *names = &KIND_NAMES[entry->kind];
    const RowWriter *writer = &scorer->scores[entry->kind];
    sqlite3_stmt *write = has_score_row(scorer, entry, known) ? writer->update : writer->insert;
    Value last[] = {{0}, value_integer(entry->id)}; /* refused_at and id */
    if (status_is_refusal(entry->status))
        last[0] = value_real(backlog_limit(call->connection, entry->status));
    sql_bind_all(call, write, 1, entry->inputs, names->input_count);
    sql_bind_all(call, write, 1 + names->input_count, entry->score, names->output_count);
    sql_bind_all(call, write, 1 + names->input_count + names->output_count, last, COUNT_OF(last));
    sql_write(call, write);
    if (entry->status != STATUS_OK) {
        note_attempt(scorer, entry, SQLITE_TILING_VERSION_NUMBER, 0);
    } else if (entry->has_attempt) {
        sql_write(call, bind_attempt(call, scorer->drop_attempt, entry));
    }
}

static void count_saved(Scorer *scorer) {
    scorer->done++;
    long long done = scorer->done, total = scorer->total;
    long long hundredth = (total + 99) / 100;
    if (done > total || (done < total && done % hundredth != 0)) return;
    char line[100];
    sqlite3_snprintf(sizeof line, line, "scored %,lld of %,lld (%lld%%)\n", done, total, 100 * done / total);
    fputs(line, stderr);
}

/* Commits the scores that wait, and notes any puzzle that is under way. */
static bool save(Scorer *scorer, PuzzleCopy *under_way) {
    if (scorer->saved == scorer->scored && !under_way) return job_ok(&scorer->call->job);
    transaction_begin(&scorer->transaction);
    Unscored known[KINDS] = {{0}};
    for (PuzzleCopy *entry = scorer->batch + scorer->saved; entry < scorer->batch + scorer->scored; entry++)
        save_entry(scorer, entry, &known[entry->kind]);
    if (under_way) note_attempt(scorer, under_way, under_way->version, under_way->unfinished + 1);
    if (!transaction_commit(&scorer->transaction)) return false;
    for (; scorer->saved < scorer->scored; scorer->saved++) count_saved(scorer);
    scorer->saved_at = system_seconds();
    return true;
}

/* The puzzle's poll. Waiting for the database is no part of its time_limit. */
static Status save_or_stop(void *context, double seconds) {
    Scorer *scorer = context;
    Job *job = &scorer->puzzle.job;
    Status status = scorer->host.interrupted(scorer->host.context, seconds);
    if (status != STATUS_OK) {
        job_record(&scorer->call->job, status, "stopped");
        return status;
    }
    double now = system_seconds();
    bool is_large =
        job->bytes_held > RISKY_BYTES || now - scorer->puzzle_started_at > SECONDS_BETWEEN_COMMITS;
    if (scorer->is_noted || (!is_large && now - scorer->saved_at < SECONDS_BETWEEN_COMMITS)) return STATUS_OK;
    scorer->is_noted = is_large;
    job_pause(job);
    PuzzleCopy *entry = &scorer->batch[scorer->scored];
    bool is_saved = save(scorer, is_large ? entry : NULL);
    if (is_large && entry->unfinished > 0 && scorer->total > 0)
        fprintf(stderr, "scoring %s %lld, which was under way when an earlier run ended\n",
                KIND_NAMES[entry->kind].kind, (long long)entry->id);
    job_resume(job);
    return is_saved ? STATUS_OK : STATUS_INTERRUPTED;
}

/* Points the values at copies of their texts, which last as long as the batch. Short ones share a block,
 * which spares an allocation for each. Returns their bytes. */
static size_t keep_texts(Scorer *scorer, Value *values, size_t count) {
    enum { BLOCK_BYTES = 1 << 16 };
    size_t bytes = 0;
    for (Value *value = values; value < values + count; value++) {
        if (!value_has_bytes(*value)) continue;
        size_t length = value->text.length;
        if (length >= scorer->room_left) {
            scorer->room = job_alloc(&scorer->call->job, MAX(length, BLOCK_BYTES), 1);
            scorer->room_left = scorer->room ? MAX(length, BLOCK_BYTES) : 0;
            if (!scorer->room) break;
        }
        value->text.bytes = memcpy(scorer->room, value->text.bytes, length);
        scorer->room += length;
        scorer->room_left -= length;
        bytes += length;
    }
    return bytes;
}

/* A stored row has no way to raise an error. An unclear goal leaves the reach sound, and a refusal makes the
 * puzzle due under a higher limit. */
static void report_on_moves(Score *score) {
    if (score->of_moves.status == STATUS_BAD_INPUT && score->failure.status == STATUS_OK)
        score->column[DOMINO_ERROR] = value_string(score->of_moves.message);
    if (!status_is_refusal(score->of_moves.status)) return;
    score->failure = score->of_moves;
    score_failure(DOMINOES, score);
}

static bool score_entry(Scorer *scorer, PuzzleCopy *entry) {
    const KindNames *names = &KIND_NAMES[entry->kind];
    Call *puzzle = &scorer->puzzle;
    Score score;
    call_open(puzzle, scorer->call->connection, tiling_score_tables[entry->kind].name, 0, NULL);
    memcpy(puzzle->arguments, entry->inputs, sizeof entry->inputs);
    puzzle->columns_used = (1U << names->output_count) - 1;
    scorer->host = puzzle->job.host;
    puzzle->job.host.interrupted = save_or_stop;
    puzzle->job.host.context = scorer;
    scorer->is_noted = false;
    if (!score_puzzle(puzzle, entry->kind, &score)) {
        /* Anything else has failed the whole run, in save_or_stop. */
        job_rewind(&puzzle->job, (JobMark){0});
        score.failure.status = STATUS_MEMORY_LIMIT;
        snprintf(score.failure.message, sizeof score.failure.message,
                 "%s: the host ran out of memory for %s %lld; it is tried again under a higher limit",
                 puzzle->job.function, names->kind, (long long)entry->id);
        if (scorer->total > 0 && job_ok(&scorer->call->job)) fprintf(stderr, "%s\n", score.failure.message);
        score_failure(entry->kind, &score);
    }
    report_on_moves(&score);
    entry->status = score.failure.status;
    memcpy(entry->score, score.column, sizeof entry->score);
    keep_texts(scorer, entry->score, MOST_OUTPUTS);
    call_close(puzzle);
    return job_ok(&scorer->call->job);
}

/* Takes the place of the batch before. */
static bool fetch_batch(Scorer *scorer, int64_t most) {
    Job *job = &scorer->call->job;
    Backlog *backlog = &scorer->backlog;
    size_t bytes = 0;
    job_rewind(job, scorer->before_texts);
    scorer->fetched = scorer->scored = scorer->saved = scorer->room_left = 0;
    while ((int64_t)scorer->fetched < MIN(most, PUZZLES_PER_BATCH) && bytes < BYTES_PER_BATCH) {
        sqlite3_stmt *row = backlog_next(scorer->call, backlog);
        if (!row) break;
        if (!JOB_RESERVE_LASTING(job, scorer->batch, scorer->capacity, scorer->fetched + 1)) break;
        PuzzleCopy *entry = &scorer->batch[scorer->fetched++];
        *entry = (PuzzleCopy){.kind = backlog->kind, .id = backlog->id, .unfinished = backlog->unfinished};
        entry->has_attempt = sqlite3_column_type(row, BACKLOG_VERSION) != SQLITE_NULL;
        entry->version = sqlite3_column_int64(row, BACKLOG_VERSION);
        for (int i = 0; i < KIND_NAMES[entry->kind].input_count; i++)
            value_read(job, sqlite3_column_value(row, BACKLOG_INPUTS + i), &entry->inputs[i]);
        bytes += keep_texts(scorer, entry->inputs, MOST_INPUTS);
    }
    sqlite3_reset(backlog->rows[backlog->kind]);
    return job_ok(job) && scorer->fetched > 0;
}

static bool score_batch(Scorer *scorer) {
    while (scorer->scored < scorer->fetched) {
        scorer->puzzle_started_at = system_seconds();
        if (scorer->puzzle_started_at - scorer->saved_at > SECONDS_BETWEEN_COMMITS) save(scorer, NULL);
        if (!job_spend(&scorer->call->job, 5000) || !score_entry(scorer, &scorer->batch[scorer->scored]))
            return false;
        scorer->scored++;
    }
    return save(scorer, NULL);
}

bool scorer_run(Call *call, int64_t most, bool shows_progress, int64_t *scored) {
    /* The limits are for each puzzle. What the run itself holds is bounded by the batch. */
    call->job.limits = (Limits){.memory_bytes = SIZE_MAX};
    Scorer scorer = {.call = call,
                     .transaction = {call},
                     .before_texts = job_mark(&call->job),
                     .saved_at = system_seconds()};
    Backlog *backlog = &scorer.backlog;
    *backlog = backlog_open(call->connection);
    prepare_saving(&scorer);
    backlog_prepare(call, backlog);
    Backlog ahead = *backlog;
    while (shows_progress && scorer.total < most && backlog_next(call, &ahead)) scorer.total++;
    sqlite3_reset(ahead.rows[ahead.kind]);
    while (fetch_batch(&scorer, most - scorer.done) && score_batch(&scorer)) continue;
    /* Tidying reads whole tables, which a run that stops early is spared. */
    if (backlog->is_over || most == 0) drop_orphans(&scorer);
    bool stops_in_first_pass = job_ok(&call->job) && backlog->has_row && backlog->unfinished == 0;
    if (most > 0) call->connection->bookmark = (Bookmark){stops_in_first_pass, backlog->kind, backlog->id};
    *scored = scorer.done;
    return transaction_close(&scorer.transaction);
}
