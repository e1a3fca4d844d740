// The board as buttons, so that a finger, a keyboard and a screen reader all reach the same things.

import { BAR, OFF, pips } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */
/** @typedef {{movable: Set<number>, selected: number | null, targets: Set<number>, landed?: number | null}} Marks */

const STACK = 5;

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {string} [text]
 */
export function make(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** Lays the points out, in the order in which checkers travel. */
export function layOut() {
  const places = [];
  for (let point = BAR; point >= OFF; point--) {
    const upper = point > 12;
    const column = upper ? point - 12 : 13 - point;
    const kind = point === BAR ? "bar" : point === OFF ? "tray" : point % 2 ? "point odd" : "point";
    const button = make("button", `${kind} ${upper ? "upper" : "lower"}`);
    button.id = "p" + point;
    button.dataset.point = String(point);
    button.style.gridArea = `${upper ? 1 : 3} / ${point === BAR ? 7 : column > 6 ? column + 1 : column}`;
    places.push(button);
  }
  const theirBar = Object.assign(make("div", "bar lower"), { id: "their-bar" });
  const theirTray = Object.assign(make("div", "tray upper"), { id: "their-tray" });
  theirBar.style.gridArea = "3 / 7";
  theirTray.style.gridArea = "1 / 14";
  part("board").replaceChildren(...places, theirBar, theirTray, Object.assign(make("div", "band"), { id: "band" }));
}

/**
 * @param {HTMLElement} place
 * @param {string} number
 * @param {number} count
 * @param {string} colour
 */
function stack(place, number, count, colour) {
  const checkers = Array.from({ length: Math.min(count, STACK) }, (_, i) => {
    return make("span", "checker " + colour, i === STACK - 1 && count > STACK ? String(count) : "");
  });
  place.replaceChildren(make("span", "number", number), ...checkers);
}

/**
 * @param {number} point
 * @param {Position} position
 * @param {Marks} marks
 */
function describe(point, { mine, theirs }, marks) {
  const red = point === BAR || point === OFF ? 0 : theirs[BAR - point];
  const where = point === BAR ? "Bar" : point === OFF ? "Borne off" : "Point " + point;
  const holds = mine[point] ? `${mine[point]} white` : red ? `${red} red` : "empty";
  if (marks.targets.has(point)) {
    return `${where}, ${holds}, move here${red ? " and hit" : ""}`;
  }
  return `${where}, ${holds}${marks.movable.has(point) ? ", can move" : ""}`;
}

/**
 * @param {Position} position
 * @param {Marks} marks
 */
export function drawBoard(position, marks) {
  const { mine, theirs } = position;
  for (let point = OFF; point <= BAR; point++) {
    const place = part("p" + point);
    const isPoint = point > OFF && point < BAR;
    const isRed = isPoint && theirs[BAR - point] > 0;
    const number = isPoint ? String(point) : point === OFF ? "off" : "bar";
    stack(place, number, isRed ? theirs[BAR - point] : mine[point], isRed ? "red" : "white");
    const usable = marks.movable.has(point) || marks.targets.has(point);
    place.classList.toggle("movable", marks.movable.has(point) && marks.selected === null);
    place.classList.toggle("landed", marks.landed === point);
    place.classList.toggle("target", marks.targets.has(point));
    place.setAttribute("aria-label", describe(point, position, marks));
    place.setAttribute("aria-pressed", String(marks.selected === point));
    place.setAttribute("aria-disabled", String(!usable));
    place.tabIndex = usable ? 0 : -1;
  }
  stack(part("their-bar"), "", theirs[BAR], "red");
  stack(part("their-tray"), "", theirs[OFF], "red");
  const onBar = theirs[BAR] ? `, ${theirs[BAR]} on the bar` : "";
  const off = theirs[OFF] ? `, ${theirs[OFF]} off` : "";
  part("their-pips").textContent = `${pips(theirs)} pips${onBar}${off}`;
  part("my-pips").textContent = `${pips(mine)} pips`;
}

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {string} cube
 * @param {number[]} dice
 * @param {number[]} left
 * @param {boolean} [theirs]
 */
export function drawBand(cube, dice, left, theirs = false) {
  const unplayed = [...left];
  const faces = [...dice].reverse().map((die) => {
    const at = unplayed.indexOf(die);
    unplayed.splice(at, at < 0 ? 0 : 1);
    const face = make("span", (at < 0 ? "die spent" : "die") + (theirs ? " theirs" : ""));
    face.setAttribute("role", "img");
    face.setAttribute("aria-label", `Die ${die}${at < 0 ? ", played" : ""}`);
    face.append(...Array.from({ length: 9 }, (_, i) => make("i", PIPS[die].includes(i) ? "pip" : "")));
    return face;
  });
  const way = make("span", "way", "↓");
  part("band").replaceChildren(way, make("span", "cube", cube), ...faces.reverse(), make("span", "home", "home →"));
}
