function findStates(a, b, target) {
  console.log("searching");
  const paths = new Map([["0,0", [[0, 0]]]]);
  for (const path of paths.values()) {
    const [x, y] = path.at(-1);
    if (x === target || y === target) return path;
    const right = Math.min(x, b - y);
    const left = Math.min(y, a - x);
    const pours = [right, -left].map((amount) => [x - amount, y + amount]);
    for (const next of [[a, y], [x, b], [0, y], [x, 0], ...pours]) {
      if (!paths.has(`${next}`)) paths.set(`${next}`, [...path, next]);
    }
  }
  return null;
}

module.exports = { countMoves: (...puzzle) => (findStates(...puzzle)?.length ?? 0) - 1 };
