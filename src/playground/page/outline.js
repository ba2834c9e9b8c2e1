// Where a board's cells lie in the extension's pictures. Its picture of the open board tells, for any grid.
import { askInTurn } from "./queries.js";
import { rowsSql } from "./shape.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/**
 * `cells` has the corners of each, and `layers` the part of the picture that shows each.
 * @typedef {{svg: string, whole: Box, layers: Box[], cells: number[][][]}} Outline
 */

const [MARGIN, CAPTION, LEAST_LAYER_WIDTH] = [3, 14, 40];

/** @param {number[][]} points @returns {Box} */
export function boxAround(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}

/** @param {Box} box */
export const viewBoxOf = ({ x, y, width, height }) => `${x} ${y} ${width} ${height}`;

/** @param {number[][]} corners */
export function centreOf(corners) {
  const [x, y] = [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length);
  return { x, y };
}

/** @param {string} svg */
export const parseSvg = (svg) => new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;

/** With its caption. @param {number[][][]} cells @returns {Box} */
function layerAround(cells) {
  const { x, y, width, height } = boxAround(cells.flat());
  return {
    x: x - MARGIN,
    y: y - CAPTION - MARGIN,
    width: Math.max(width, LEAST_LAYER_WIDTH) + 2 * MARGIN,
    height: height + CAPTION + 2 * MARGIN,
  };
}

/** @param {import("./shape.js").Shape} shape @returns {Promise<Outline>} */
export async function outlineOf(shape) {
  const { h, w, depth } = shape;
  const [{ svg }] = await askInTurn(`SELECT boardcover_svg(${h}, ${w}, ${rowsSql(shape)}) AS svg`);
  const picture = parseSvg(svg);
  // The cells are one path, in reading order.
  const path = picture.querySelector('path[d$="z"]')?.getAttribute("d") ?? "";
  const cornersOf = (/** @type {string} */ loop) =>
    [...loop.matchAll(/(\d+) (\d+)/g)].map(([, x, y]) => [Number(x), Number(y)]);
  const cells = path.split("zM").map(cornersOf);
  const [x, y, width, height] = (picture.getAttribute("viewBox") ?? "").split(" ").map(Number);
  const whole = { x, y, width, height };
  if (depth === 1) return { svg, whole, cells, layers: [whole] };
  const layers = Array.from({ length: depth }, (_, i) => layerAround(cells.slice(i * h * w, (i + 1) * h * w)));
  return { svg, whole, cells, layers };
}
