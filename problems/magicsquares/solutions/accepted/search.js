// Breadth-first search from the start; trying A, B, C in order finds the first shortest sequence.
"use strict";

// For each move, the position from which each square comes.
const MOVES = [
  ["A", [7, 6, 5, 4, 3, 2, 1, 0]],
  ["B", [3, 0, 1, 2, 5, 6, 7, 4]],
  ["C", [0, 6, 1, 3, 4, 2, 5, 7]],
];

// A row is a number with three bits for each square.
function pack(squares) {
  return squares.reduce((row, square, cell) => row | ((square - 1) << (3 * cell)), 0);
}

function play(row, sources) {
  let next = 0;
  for (let cell = 0; cell < 8; cell++) next |= ((row >> (3 * sources[cell])) & 7) << (3 * cell);
  return next;
}

const goal = pack(require("fs").readFileSync(0, "utf8").trim().split(/\s+/).map(Number));

// A map yields its entries in the order they were added, so it is also the queue.
const paths = new Map([[pack([1, 2, 3, 4, 5, 6, 7, 8]), ""]]);
for (const [row, path] of paths) {
  if (row === goal) {
    console.log(`${path.length}\n${path}`);
    break;
  }
  for (const [name, sources] of MOVES) {
    const next = play(row, sources);
    if (!paths.has(next)) paths.set(next, path + name);
  }
}
