// Where a board's cells and edges lie, in a picture whose cells are 100 units wide.

export const CELL = 100;

/** @type {Record<string, {rows: number, cols: number, name: string, key: string}>} */
export const SIDES = {
  u: { rows: -1, cols: 0, name: "up", key: "ArrowUp" },
  r: { rows: 0, cols: 1, name: "right", key: "ArrowRight" },
  d: { rows: 1, cols: 0, name: "down", key: "ArrowDown" },
  l: { rows: 0, cols: -1, name: "left", key: "ArrowLeft" },
};

/** @param {string} move */
export const cellOf = (move) => move.slice(0, -2);

/** @param {string} move */
export const sideOf = (move) => move.slice(-1);

/** @param {string} cell  A cell, or a move to it. */
export function rowAndCol(cell) {
  const [row, col] = cell.split(",").map(Number);
  return { row, col };
}

/** @param {string} cell  A cell, or a move to it. */
export function centre(cell) {
  const { row, col } = rowAndCol(cell);
  return { x: (col + 0.5) * CELL, y: (row + 0.5) * CELL };
}

/**
 * The cell on one side of another, or null past the border.
 * @param {string} cell
 * @param {string} side
 * @param {number} size
 */
export function neighbour(cell, side, size) {
  const { row, col } = rowAndCol(cell);
  const next = [row + SIDES[side].rows, col + SIDES[side].cols];
  return next.every((number) => number >= 0 && number < size) ? next.join(",") : null;
}

/**
 * A move's wall under the name that a frame gives it: as the right or lower side of a cell.
 * @param {string} move
 */
export function wallOf(move) {
  const { row, col } = rowAndCol(move);
  return { u: `${row - 1},${col},d`, l: `${row},${col - 1},r` }[sideOf(move)] ?? move;
}

/**
 * The path data of a move's wall.
 * @param {string} move
 * @param {number} inset  How much to leave off each end.
 */
export function edgePath(move, inset = 0) {
  const { x, y } = centre(move);
  const { rows, cols } = SIDES[sideOf(move)];
  const half = CELL / 2 - inset;
  return rows
    ? `M${x - half} ${y + (rows * CELL) / 2}h${2 * half}`
    : `M${x + (cols * CELL) / 2} ${y - half}v${2 * half}`;
}

/** @param {string[]} cells */
export function squaresPath(cells) {
  const corners = cells.map(rowAndCol);
  return corners.map(({ row, col }) => `M${col * CELL} ${row * CELL}h${CELL}v${CELL}h${-CELL}z`).join("");
}

/**
 * Diagonal lines over cells. A pattern fill would look the same, and takes far longer to paint without a graphics card.
 * @param {string[]} cells
 */
export function hatchPath(cells) {
  const lines = "l25 -25m-25 75l75 -75m-50 100l75 -75m-25 75l25 -25";
  return cells
    .map(centre)
    .map(({ x, y }) => `M${x - 50} ${y - 25}${lines}`)
    .join("");
}
