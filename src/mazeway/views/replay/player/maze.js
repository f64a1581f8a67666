// A maze is plain data that is never changed: an edit makes a new one.
// A cell is the number row * cols + col.

/** The bits of `maze.exits`, with the move that each allows and the bit of the way back. */
export const SIDES = [
  { bit: 1, back: 2, rows: -1, cols: 0, name: "above" },
  { bit: 2, back: 1, rows: 1, cols: 0, name: "below" },
  { bit: 4, back: 8, rows: 0, cols: -1, name: "to the left" },
  { bit: 8, back: 4, rows: 0, cols: 1, name: "to the right" },
];

export const cellAt = (maze, [row, col]) => row * maze.cols + col;

export const placeOf = (maze, cell) => [Math.floor(cell / maze.cols), cell % maze.cols];

/** Whether the moves include up, down, left and right between squares. */
export const hasSides = ({ moves }) => moves === 4 || moves === 8;

export const hasDiagonals = ({ moves }) =>
  moves === 8 ||
  (Array.isArray(moves) && moves.some((move) => move.every((part) => Math.abs(part) === 1)));

/** The cell across one of SIDES, or null off the edge. */
export function across(maze, cell, side) {
  const [row, col] = placeOf(maze, cell);
  const [toRow, toCol] = [row + side.rows, col + side.cols];
  const wrapped = [(toRow + maze.rows) % maze.rows, (toCol + maze.cols) % maze.cols];
  const inside = wrapped[0] === toRow && wrapped[1] === toCol;
  return inside || maze.wrap ? cellAt(maze, wrapped) : null;
}

/** A 3D maze is one flat map with its levels side by side. This is a cell's level, if any. */
export function levelOf(maze, cell) {
  const [row, col] = placeOf(maze, cell);
  return maze.levels?.find(
    ({ top, left, rows, cols }) =>
      row >= top && row < top + rows && col >= left && col < left + cols,
  );
}

/** A cell as the library gives it: [row, col], or [level, row, col]. */
export function coordinatesOf(maze, cell) {
  const [row, col] = placeOf(maze, cell);
  const level = levelOf(maze, cell);
  return level ? [maze.levels.indexOf(level), row - level.top, col - level.left] : [row, col];
}

/** The rectangles of cells that make up the map: its levels, or the whole of it. */
export const areasOf = ({ levels, rows, cols }) => levels ?? [{ top: 0, left: 0, rows, cols }];
