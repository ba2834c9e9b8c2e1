/* All of an Atlas but for atlas_close, which is in regroup.c. */
#include "squares/matrix/atlas.h"

#include <string.h>

static bool start_stack(Job *job, size_t windows, size_t top, Stack *stack) {
    stack->levels = job_alloc_lasting(job, windows, sizeof(Level));
    if (!stack->levels) return false;
    memset(stack->levels, 0, windows * sizeof(Level));
    for (size_t i = 0; i <= top; i++) {
        Level *level = &stack->levels[stack->top = i];
        *level =
            (Level){job_alloc_lasting(job, 2, sizeof(Class)), job_alloc_lasting(job, 1, sizeof(Edge)), 1};
        if (!job_ok(job)) return false;
        level->classes[0] = (Class){1, 0, 0};
        level->classes[1] = (Class){0, 1, 1};
        level->edges[0] = (Edge){0};
    }
    return true;
}

/* The first pass is a turn, as if the snake had just come back along an empty line. */
bool atlas_start(Job *job, size_t windows, uint64_t first_key, Atlas *atlas) {
    *atlas = (Atlas){.panels = job_alloc_lasting(job, 1, sizeof(Panel)), .panel_count = 1, .frontiers = 1};
    if (!atlas->panels) return false;
    atlas->panels[0] = (Panel){first_key};
    return start_stack(job, windows, windows - 1, &atlas->behind) &&
           start_stack(job, windows, 1, &atlas->ahead);
}

static void free_level(Job *job, Level *level) {
    job_free(job, level->classes);
    job_free(job, level->edges);
    *level = (Level){0};
}

static void free_stack(Job *job, Stack *stack) {
    for (size_t i = 0; stack->levels && i <= stack->top; i++) free_level(job, &stack->levels[i]);
    job_free(job, stack->levels);
}

void atlas_free(Job *job, Atlas *atlas) {
    free_stack(job, &atlas->behind);
    free_stack(job, &atlas->ahead);
    job_free(job, atlas->panels);
}

uint64_t atlas_resting_bits(const Atlas *atlas) {
    uint64_t bits = 0;
    for (size_t i = 0; i <= atlas->behind.top; i++) bits |= atlas->behind.levels[i].bits;
    for (size_t i = 0; i <= atlas->ahead.top; i++) bits |= atlas->ahead.levels[i].bits;
    return bits;
}

/* Each edge of a panel's class ahead makes a row, in the sheet of the class behind and the edge's deeper
 * class. This numbers the sheets and counts their rows; called again with `sheets`, it writes them. */
static bool deal_rows(Job *job, const Atlas *atlas, Interner *numbers, size_t *rows, Sheets *sheets) {
    const Level *behind = &atlas->behind.levels[atlas->behind.top],
                *ahead = &atlas->ahead.levels[atlas->ahead.top];
    for (uint32_t own = 0; own < behind->class_count; own++) {
        for (size_t p = behind->classes[own].first_panel; p < behind->classes[own + 1].first_panel; p++) {
            Panel panel = atlas->panels[p];
            const Class *class = &ahead->classes[panel.ahead];
            for (const Edge *edge = ahead->edges + class->first_edge;
                 edge < ahead->edges + class[1].first_edge; edge++) {
                if (!job_spend(job, 10) || !interner_reserve(job, numbers, numbers->count + 1)) return false;
                uint32_t sheet = interner_number(numbers, (Tagged){edge->deeper, own});
                if (!sheets) {
                    rows[sheet]++;
                    continue;
                }
                Program *program = &sheets->matrices[sheet].program;
                sheets->sheets[sheet].keys[program->input_count] = panel.pattern | edge->pattern;
                program->inputs[program->input_count++] =
                    (Row){panel.offset + edge->first_member, 0, (uint32_t) class->members};
            }
        }
    }
    return true;
}

static bool make_sheets(Job *job, const Atlas *atlas, bool turns, Interner *numbers, Sheets *sheets) {
    const Level *behind = &atlas->behind.levels[atlas->behind.top],
                *ahead = &atlas->ahead.levels[atlas->ahead.top];
    size_t all_rows = 0;
    for (size_t p = 0; p < atlas->panel_count; p++)
        all_rows = size_sum(all_rows, ahead->classes[atlas->panels[p].ahead + 1].first_edge -
                                          ahead->classes[atlas->panels[p].ahead].first_edge);
    size_t *rows = job_zalloc(job, MIN(all_rows, size_product(behind->class_count, ahead[-1].class_count)),
                              sizeof *rows);
    if (!rows || !deal_rows(job, atlas, numbers, rows, NULL)) return false;
    *sheets = (Sheets){job_alloc(job, numbers->count, sizeof(Sheet)),
                       job_alloc(job, numbers->count, sizeof(Matrix)), numbers->count};
    Row *inputs = job_alloc(job, all_rows, sizeof *inputs);
    uint64_t *keys = job_alloc(job, all_rows, sizeof *keys);
    if (!job_ok(job)) return false;
    for (size_t i = 0; i < sheets->count; inputs += rows[i], keys += rows[i], i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): there is a key for each sheet */
        uint32_t own = numbers->keys[i].tag, deeper = (uint32_t)numbers->keys[i].word;
        size_t run_length = ahead[-1].classes[deeper].members;
        sheets->sheets[i] = turns ? (Sheet){deeper, own, keys} : (Sheet){own, deeper, keys};
        sheets->matrices[i] = (Matrix){{inputs}, behind->classes[own].members * run_length, run_length};
    }
    return deal_rows(job, atlas, numbers, rows, sheets);
}

bool atlas_open(Job *job, Atlas *atlas, bool turns, Sheets *sheets) {
    Interner numbers = {0};
    ASSERT(atlas->ahead.top >= 1 && turns == (atlas->ahead.top == 1));
    bool is_made = make_sheets(job, atlas, turns, &numbers, sheets);
    interner_free(job, &numbers);
    free_level(job, &atlas->ahead.levels[atlas->ahead.top--]);
    if (turns) {
        Stack empty = atlas->ahead;
        atlas->ahead = atlas->behind;
        atlas->behind = empty;
    }
    return is_made;
}
