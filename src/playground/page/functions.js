// The functions that the SQL tab lists: each one's call, what it gives, and an example.

const RECT = "4, 6, boardcover_rect(4, 6)";
const DOMINOES = "3, 3, 'LR./LRU/LRD'";

/** @type {[string, string, string][]} */
export const FUNCTIONS = [
  [
    "boardcover(h, w, rows_text, pieces, modulus)",
    "the number of tilings",
    "SELECT boardcover(3, 7, '#.....#/#.....#/##..###') AS tilings;",
  ],
  [
    "boardcover_text(h, w, rows_text, pieces, modulus)",
    "the same as text, however long",
    "SELECT boardcover_text(2, 100, boardcover_rect(2, 100), 'I2') AS tilings;",
  ],
  [
    "domino_reach(n, m, dominoes_json)",
    "the positions that sliding can reach",
    `SELECT domino_reach(${DOMINOES}) AS reach;`,
  ],
  [
    "boardcover_distinct(h, w, rows_text, pieces, up_to)",
    "tilings up to turns and flips",
    `SELECT boardcover_distinct(${RECT}, 'L3') AS different;`,
  ],
  [
    "boardcover_tally(h, w, rows_text, pieces, counted)",
    "tilings by the number of pieces",
    `SELECT * FROM boardcover_tally(${RECT}, 'I1, I2', 'I2');`,
  ],
  [
    "boardcover_score(h, w, rows_text, pieces, placed)",
    "the count, or why it is 0",
    "SELECT * FROM boardcover_score(2, 4, '..#./..#.');",
  ],
  [
    "boardcover_tilings(h, w, rows_text, pieces, placed)",
    "each tiling",
    `SELECT ordinal, picture FROM boardcover_tilings(${RECT}) LIMIT 3;`,
  ],
  [
    "boardcover_placements(h, w, rows_text, pieces, placed)",
    "where pieces fit, and how often",
    "SELECT * FROM boardcover_placements(2, 3, '.../...');",
  ],
  [
    "boardcover_samples(h, w, rows_text, pieces, how_many, seed)",
    "random tilings",
    `SELECT picture FROM boardcover_samples(${RECT}, 'I2', 3, 1);`,
  ],
  [
    "boardcover_pack(h, w, rows_text, pieces, placed)",
    "the packing with the fewest gaps",
    "SELECT gaps, picture FROM boardcover_pack(5, 5, boardcover_rect(5, 5), 'I4');",
  ],
  ["boardcover_rect(h, w, depth)", "an open board, or a box", "SELECT boardcover_rect(2, 3) AS board;"],
  [
    "boardcover_random(h, w, free_cells, seed, pieces)",
    "a new board that has a tiling",
    "SELECT boardcover_random(4, 5, 12, 1) AS board;",
  ],
  [
    "boardcover_canonical(h, w, rows_text, pieces, placed)",
    "one text for all turns and flips",
    "SELECT boardcover_canonical(2, 2, '#./..') AS shape;",
  ],
  ["boardcover_svg(h, w, rows_text, tiling, pieces)", "a picture", "SELECT boardcover_svg(1, 2, '..', 'AA') AS svg;"],
  ["boardcover_read(file_text)", "the boards of a contest file", "SELECT * FROM boardcover_read('2 3\n...\n...');"],
  [
    "boardcover_strip(h, w, pieces, modulus)",
    "the tilings of a long strip",
    "SELECT boardcover_strip(2, 1000, 'I2', 1000000007) AS rest, boardcover_strip_text(2, 1000, 'I2') AS tilings;",
  ],
  ["boardcover_terms(h, pieces)", "those for each length", "SELECT * FROM boardcover_terms(3, 'I2') LIMIT 10;"],
  ["boardcover_recurrence(h, pieces)", "the rule that they obey", "SELECT * FROM boardcover_recurrence(3, 'I2');"],
  [
    "exact_cover(items_json, options_json)",
    "the ways to use each item once",
    "SELECT exact_cover('[1,2]', '[[1],[2],[1,2]]') AS ways;",
  ],
  [
    "exact_cover_solutions(items_json, options_json)",
    "each of those ways",
    "SELECT * FROM exact_cover_solutions('[1,2]', '[[1],[2],[1,2]]');",
  ],
  [
    "exact_cover_tally(items_json, options_json, item)",
    "those ways, by how often they use an item",
    `SELECT * FROM exact_cover_tally('{"a":1,"b":"0.."}', '[["a"],["a","b"],["b"]]', 'b');`,
  ],
  [
    "domino_score(n, m, dominoes_json)",
    "the reach, and a way out for cars",
    "SELECT reach, moves, solution FROM domino_score(3, 4, 'cars:AA.B/...B/#...');",
  ],
  [
    "domino_positions(n, m, dominoes_json)",
    "each position",
    `SELECT slides, picture FROM domino_positions(${DOMINOES});`,
  ],
  ["domino_random(n, m, seed, least_reach)", "a new sliding puzzle", "SELECT domino_random(3, 3, 1, 2) AS dominoes;"],
  [
    "domino_canonical(n, m, dominoes_json)",
    "one picture for all turns and flips",
    `SELECT domino_canonical(${DOMINOES}) AS picture;`,
  ],
  ["domino_svg(n, m, dominoes_json)", "a picture", `SELECT domino_svg(${DOMINOES}) AS svg;`],
  ["domino_read(file_text)", "the puzzles of a contest file", "SELECT * FROM domino_read('1 3 1  1 2 1 3');"],
  [
    "tiling_mod(count, modulus)",
    "the remainder of a long count",
    "SELECT tiling_mod(boardcover_strip_text(2, 100, 'I2'), 1000) AS rest;",
  ],
  [
    "tiling_sum(count)",
    "the exact sum of long counts",
    "SELECT tiling_sum(tilings_text) AS total FROM boardcover_terms(2, 'I2') WHERE ordinal <= 100;",
  ],
  [
    "tiling_setting(name, value)",
    "the limits on time and memory",
    "SELECT tiling_setting('time_limit', 120) AS seconds;",
  ],
];
