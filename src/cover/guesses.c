/* Counts guesses by Algorithm X (Knuth, "Dancing links", 2000), with no pruning that would spare the player
 * one. The options that are still possible stand at the front of one array. A step moves those that it rules
 * out behind them, so to take it back is only to restore a length. */
#include "cover/cover.h"

/* Less than any machine takes for each tiling. */
static const double LEAST_SECONDS_PER_TILING = 1e-8;

static const uint32_t NO_ITEM = UINT32_MAX;

/* The options of one item stand from `first` up to `end`. Those before `next` have been tried, the last just
 * now. */
typedef struct Branching {
    size_t first, next, end;
} Branching;

typedef struct Player {
    Problem problem;
    Option *options;
    size_t possible;
    int32_t *copies_left; /* per piece; below 0 if it is unlimited */
    uint32_t *counts;     /* per item: its possible options */
    Branching *path;
    size_t depth;
} Player;

/* The piece is an option's last item. */
static size_t piece_laid_by(const Problem *problem, Option option) {
    return option_item(problem, option, option_size(problem, option)) - problem->primary_count;
}

static void set_laid(Player *player, Option option, bool is_laid) {
    option_set_open(&player->problem, option, !is_laid);
    player->copies_left[piece_laid_by(&player->problem, option)] += is_laid ? -1 : 1;
}

/* Rules out what no longer fits, with no branch that a CPU would have to guess. */
static void rule_out_clashes(Player *player) {
    const Problem problem = player->problem; /* a copy stays in registers */
    size_t kept = 0;
    for (size_t at = 0, end = player->possible; at < end; at++) {
        Option option = player->options[at];
        size_t fits = player->copies_left[piece_laid_by(&problem, option)] != 0;
        for (size_t i = 0; i < option_size(&problem, option); i++)
            fits &= problem.is_open[option_primary(&problem, option, i)];
        SWAP(player->options[at], player->options[kept]);
        kept += fits;
    }
    player->possible = kept;
}

static void count_possible(Player *player) {
    const Problem problem = player->problem;
    memset(player->counts, 0, problem.item_count * sizeof *player->counts);
    for (const Option *option = player->options; option < player->options + player->possible; option++)
        for (size_t i = 0; i < option_item_count(&problem, *option); i++)
            player->counts[option_item(&problem, *option, i)]++;
}

/* An open cell, or a single piece. */
static bool may_branch_on(const Player *player, uint32_t item) {
    if (item < player->problem.primary_count) return player->problem.is_open[item];
    size_t piece = item - player->problem.primary_count;
    Range supply = pieces_of(&player->problem)->pieces[piece].supply;
    return supply.least == supply.most && player->copies_left[piece] == 1;
}

/* Takes up the item with the fewest options, and returns how many those are. */
static size_t branch(Player *player) {
    uint32_t best = NO_ITEM;
    size_t end = player->possible;
    for (uint32_t item = 0; item < player->problem.item_count; item++)
        if (may_branch_on(player, item) && (best == NO_ITEM || player->counts[item] < player->counts[best]))
            best = item;
    if (best == NO_ITEM || player->counts[best] == 0) return 0;
    for (size_t at = end; at-- > 0;) {
        if (!option_uses(&player->problem, player->options[at], best)) continue;
        player->possible--;
        SWAP(player->options[at], player->options[player->possible]);
    }
    player->path[player->depth++] =
        (Branching){.first = player->possible, .next = player->possible, .end = end};
    return end - player->possible;
}

/* Lays the next option of the deepest item that has one left. False if none has. */
static bool advance(Player *player) {
    for (; player->depth > 0; player->depth--) {
        Branching *last = &player->path[player->depth - 1];
        if (last->next > last->first) set_laid(player, player->options[last->next - 1], false);
        if (last->next == last->end) continue;
        set_laid(player, player->options[last->next++], true);
        player->possible = last->first;
        return true;
    }
    return false;
}

static bool open_player(Job *job, Player *player) {
    const Problem *problem = &player->problem;
    const PieceSet *set = pieces_of(problem);
    Options options = {0};
    for (Option at = BEFORE_FIRST_OPTION; problem_next_option(job, problem, &at);)
        options_add(job, &options, at);
    player->options = options.items;
    player->possible = options.count;
    player->counts = job_alloc(job, problem->item_count, sizeof *player->counts);
    player->copies_left = job_alloc(job, set->piece_count, sizeof *player->copies_left);
    player->path = job_alloc(job, problem->open_count, sizeof *player->path);
    if (!job_ok(job)) return false;
    for (size_t piece = 0; piece < set->piece_count; piece++)
        player->copies_left[piece] = set->pieces[piece].supply.most;
    for (size_t i = 0; i < problem->settled.count; i++) set_laid(player, problem->settled.items[i], true);
    return true;
}

bool guesses_count(Job *job, const Puzzle *puzzle, int64_t tilings, uint64_t *guesses) {
    Puzzle sorted;
    uint16_t *given_shape = NULL;
    Player player = {0};
    DeadItem dead;
    *guesses = 0;
    /* Forced steps lead to the same place in any order, and forced_settle takes the first ones in linear
     * time. */
    if (!job_expect_seconds(job, (double)tilings * LEAST_SECONDS_PER_TILING) ||
        !puzzle_sort(job, puzzle, &sorted, &given_shape) ||
        !problem_of_puzzle(job, &sorted, &player.problem) || !problem_fit(job, &player.problem) ||
        !forced_settle(job, &player.problem, &dead))
        return false;
    if (dead.is_found) return true;
    if (!open_player(job, &player)) return false;
    if (!player.options) return true; /* the forced pieces have covered the board */
    do {
        if (!job_spend(job, 2 * (size_t)player.problem.item_count + 20 * player.possible)) return false;
        rule_out_clashes(&player);
        count_possible(&player);
        if (branch(&player) > 1) ++*guesses;
    } while (advance(&player));
    return true;
}
