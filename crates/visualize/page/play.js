// The reader plays the puzzle, with a button for each move.
/* exported createPlayView */
"use strict";

/**
 * @param {() => void} onChange
 * @returns {View}
 */
function createPlayView(onChange) {
  const status = getElement("play-status");
  const table = getElement("play-steps");
  const jugs = createJugs(getElement("play-jugs"));
  const buttons = DATA.moves.map((move) => appendElement(jugs.columns[move.jug], "button", "move", move.name));
  let path = [0];
  const getCurrentState = () => path[path.length - 1];

  function renderStatus(hint = "") {
    const state = getCurrentState();
    const forbiddenMoves = DATA.states[state].forbiddenMoves.map(([move]) => describeForbiddenMove(state, move));
    status.textContent = `${describeGame(path)} ${hint}`.trim();
    for (const text of forbiddenMoves.filter(Boolean)) appendElement(status, "span", "forbidden", ` ${text}`);
    status.classList.toggle("won", isGoal(state));
    status.classList.toggle("lost", !DATA.states[state].pathToGoal);
  }

  function render() {
    const state = getCurrentState();
    jugs.render(state);
    renderSteps(table, path);
    highlightStep(table, path.length - 1);
    renderStatus();
    // A button that is really disabled would lose the keyboard's focus.
    buttons.forEach((button, move) => {
      button.ariaDisabled = String(!findMoveEdge(state, move));
      button.title = describeForbiddenMove(state, move);
      button.classList.toggle("forbidden", button.title !== "");
      button.classList.remove("hinted");
    });
    getElement("undo").ariaDisabled = getElement("restart").ariaDisabled = String(path.length === 1);
    getElement("hint").ariaDisabled = String(isGoal(state) || !DATA.states[state].pathToGoal);
  }

  /** @param {number[]} newPath */
  function setPath(newPath) {
    if (newPath.length === 0 || newPath.length === path.length) return;
    path = newPath;
    render();
    onChange();
  }

  function showHint() {
    const state = getCurrentState();
    const { pathToGoal } = DATA.states[state];
    if (!pathToGoal || isGoal(state)) return;
    const [move] = findEdge(state, pathToGoal.next);
    const distance = formatCount(pathToGoal.moves - 1, "move");
    renderStatus(`Try ${DATA.moves[move].name}: the goal is then ${distance} away.`);
    buttons[move].classList.add("hinted");
    // Scrolling would put another button under the reader's finger.
    buttons[move].focus({ preventScroll: true });
  }

  buttons.forEach((button, move) => {
    button.onclick = () => {
      const edge = findMoveEdge(getCurrentState(), move);
      if (edge) setPath([...path, edge[1]]);
    };
  });
  getElement("undo").onclick = () => setPath(path.slice(0, -1));
  getElement("restart").onclick = () => setPath([0]);
  getElement("hint").onclick = showHint;
  return {
    handleKey(key) {
      const button = document.querySelector(`#play [aria-keyshortcuts="${CSS.escape(key.toLowerCase())}"]`);
      if (button instanceof HTMLElement) button.click();
      return button !== null;
    },
    redraw: () => highlightStep(table, path.length - 1),
    getParameters: () => ({ game: formatGame(path) }),
    restoreParameters(parameters) {
      path = parseGame(parameters.get("game") ?? "");
      render();
    },
  };
}
