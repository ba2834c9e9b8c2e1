// Proposes sizes for a pasted picture, which comes without one. The extension judges them.

/** The ways in which rows may be parted, the likeliest first. */
const ROW_ENDS = [/[\r\n]/, /[\r\n/|]|\\n/, /[\r\n/|;]|\\n/, /[\r\n/|;,]|\\n/];
const BETWEEN_CELLS = /[\s/,;|"'[\]]|\\n/g;

/** @param {number[]} numbers */
function mostCommon(numbers) {
  /** @type {Map<number, number>} */
  const counts = new Map();
  for (const number of numbers) counts.set(number, (counts.get(number) ?? 0) + 1);
  const [[best] = [1]] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0]);
  return best;
}

/** Each goes by the most common row, so that an odd one gets the blame. @param {string} picture */
export function likelySizes(picture) {
  const sizeBy = (/** @type {RegExp} */ rowEnd) => {
    const rows = picture.replaceAll("…", "...").split(rowEnd);
    const widths = rows.map((row) => row.replace(BETWEEN_CELLS, "").length).filter(Boolean);
    return { h: widths.length || 1, w: mostCommon(widths) };
  };
  const [likeliest, ...finer] = ROW_ENDS.map(sizeBy).filter(({ h }) => h > 1);
  // Blanks or marks between all the cells of a row do not make a column.
  const others = [...finer, sizeBy(/\s/)].filter(({ h, w }) => h > 1 && w > 1);
  return likeliest ? [likeliest, ...others] : [...others, sizeBy(ROW_ENDS[0])];
}
