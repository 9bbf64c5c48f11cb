import { byId } from "./dom.js";
/** @import { Board, Piece, Point, View } from "./types.js" */

// In the order of `shell::Tile`.
const tileNames = `unknown floor wall remembered-floor remembered-wall danger range goal thread stone way
  lettering blue-trail green-trail yellow-trail violet-trail`.split(/\s+/);

// In CSS pixels. A board that does not fit at the smallest size scrolls with its focus, or is dragged.
const [smallestField, largestField, raceField] = [20, 44, 11];

export const canvas = /** @type {HTMLCanvasElement} */ (byId("board"));
const placement = { x: 0, y: 0, field: 1 };
// How far the board has been dragged, which holds until its focus moves.
const drag = { x: 0, y: 0, from: "" };

/** @returns {Point} */
export function roomForRace() {
  return { x: Math.floor(canvas.clientWidth / raceField), y: Math.floor(canvas.clientHeight / raceField) };
}

/**
 * @param {MouseEvent} event
 * @returns {Point}
 */
export function fieldAt(event) {
  const along = (/** @type {number} */ offset, /** @type {number} */ origin) =>
    Math.floor((offset * devicePixelRatio - origin) / placement.field);
  return { x: along(event.offsetX, placement.x), y: along(event.offsetY, placement.y) };
}

/**
 * @param {Board} board
 * @param {boolean} isWhole however small that makes its fields
 */
function placeBoard({ size, focus }, isWhole) {
  const fitting = Math.min(canvas.width / size.x, canvas.height / size.y, largestField * devicePixelRatio);
  placement.field = Math.floor(Math.max(fitting, isWhole ? 1 : smallestField * devicePixelRatio));
  if (drag.from !== JSON.stringify(focus)) Object.assign(drag, { x: 0, y: 0, from: JSON.stringify(focus) });
  for (const axis of /** @type {const} */ (["x", "y"])) {
    const room = axis === "x" ? canvas.width : canvas.height;
    const spare = room - size[axis] * placement.field;
    const kept = (/** @type {number} */ at) => (spare >= 0 ? spare / 2 : Math.max(spare, Math.min(0, at)));
    const centred = kept(room / 2 - (focus[axis] + 0.5) * placement.field);
    drag[axis] = kept(centred + drag[axis]) - centred;
    placement[axis] = Math.round(centred + drag[axis]);
  }
}

/**
 * An arrow at each edge beyond which the board goes on.
 * @param {CanvasRenderingContext2D} pen
 * @param {Board} board
 */
function drawEdges(pen, { size }) {
  const [{ width, height }, { x, y, field }] = [canvas, placement];
  const edges = [
    { goesOn: x + size.x * field > width, at: [width, height / 2] },
    { goesOn: y + size.y * field > height, at: [width / 2, height] },
    { goesOn: x < 0, at: [0, height / 2] },
    { goesOn: y < 0, at: [width / 2, 0] },
  ];
  pen.fillStyle = "#fffa";
  edges.forEach(({ goesOn, at }, quarter) => {
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, at[0], at[1]);
    pen.rotate((quarter * Math.PI) / 2);
    if (goesOn) pen.fill(new Path2D("M-2 0l-7 -9v18z"));
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Board} board
 * @param {string[]} colours
 */
function drawTiles(pen, { size, tiles, fine }, colours) {
  const { field } = placement;
  const joint = fine ? 0 : 1;
  for (let index = 0; index < tiles.length; ++index) {
    const colour = colours[tiles.charCodeAt(index) - "a".charCodeAt(0)];
    if (index === 0 || tiles[index] !== tiles[index - 1]) pen.fillStyle = colour;
    pen.fillRect((index % size.x) * field, Math.floor(index / size.x) * field, field - joint, field - joint);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Piece} piece
 * @param {boolean} fine
 * @param {string} ground
 */
function drawPiece(pen, { at, kind, symbol, health }, fine, ground) {
  const { field } = placement;
  const [x, y] = [(at.x + 0.5) * field, (at.y + 0.5) * field];
  if (kind === "chosen" || kind === "aimed") {
    pen.lineWidth = field / 12;
    pen.strokeStyle = kind === "chosen" ? "#fff" : "#f33";
    pen.strokeRect(x - field / 2, y - field / 2, field - 1, field - 1);
  }
  if (kind !== "thing" && kind !== "mark") {
    pen.beginPath();
    pen.arc(x, y, field * (fine ? 0.7 : 0.43), 0, 2 * Math.PI);
    pen.fill();
    pen.fillStyle = ground;
  }
  if (fine) return;
  pen.font = `bold ${field * 0.6}px system-ui, sans-serif`;
  pen.fillText(symbol, x, y + field * 0.03);
  if (health === 0) return;
  pen.fillRect(x + field * 0.1, y + field * 0.1, field * 0.42, field * 0.42);
  pen.font = `bold ${field * 0.4}px system-ui, sans-serif`;
  pen.fillStyle = "#fff";
  pen.fillText(String(health), x + field * 0.31, y + field * 0.34);
}

/** @param {View} view */
export function drawBoard({ board, isResult }) {
  if (!board) return;
  canvas.classList.toggle("fine", board.fine);
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round(side * devicePixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  placeBoard(board, board.fine || isResult);

  const style = getComputedStyle(canvas);
  const colours = tileNames.map((name) => style.getPropertyValue(`--tile-${name}`));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.reset();
  pen.translate(placement.x, placement.y);
  drawTiles(pen, board, colours);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  for (const piece of board.pieces) {
    pen.fillStyle = style.getPropertyValue(`--piece-${piece.hue}`);
    drawPiece(pen, piece, board.fine, colours[0]);
  }
  drawEdges(pen, board);
}

/**
 * @param {View} view
 * @param {Point} by in CSS pixels
 */
export function panBoard(view, by) {
  drag.x += by.x * devicePixelRatio;
  drag.y += by.y * devicePixelRatio;
  drawBoard(view);
}
