// The board as buttons, so that a finger, a keyboard and a screen reader all reach the same things.

import { BAR, OFF, pips } from "./rules.js";
import { listed, say } from "./say.js";

/** @typedef {import("./rules.js").Position} Position */
/**
 * @typedef {object} Marks
 * @property {Set<number>} movable
 * @property {number | null} selected
 * @property {Set<number>} targets
 * @property {(number | null)[]} [landed] a point for each checker that has just arrived
 * @property {boolean} [turned] whether the points have red's numbers
 */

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
  const theirBar = Object.assign(make("div", "bar lower"), { id: "their-bar", role: "img" });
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
  const number = marks.turned ? BAR - point : point;
  const where = point === BAR || point === OFF ? placeName(point) : say("page.point", { point: number });
  const holds = say(mine[point] ? "page.white" : red ? "page.red" : "page.empty", { n: mine[point] || red });
  if (marks.targets.has(point)) {
    return listed([where, holds, say(red ? "page.hit-here" : "page.move-here")]);
  }
  return listed(marks.movable.has(point) ? [where, holds, say("page.can-move")] : [where, holds]);
}

/** @param {number} point */
export function placeName(point) {
  return point === BAR ? say("page.bar") : point === OFF ? say("page.off") : String(point);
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
    const name = placeName(marks.turned && isPoint ? BAR - point : point);
    stack(place, name, isRed ? theirs[BAR - point] : mine[point], isRed ? "red" : "white");
    const usable = marks.movable.has(point) || marks.targets.has(point);
    place.classList.toggle("movable", marks.movable.has(point) && marks.selected === null);
    const arrived = marks.landed?.filter((to) => to === point).length ?? 0;
    [...place.querySelectorAll(".checker")].reverse().slice(0, arrived).forEach((one) => one.classList.add("landed"));
    place.classList.toggle("target", marks.targets.has(point));
    place.setAttribute("aria-label", describe(point, position, marks));
    place.setAttribute("aria-pressed", String(marks.selected === point));
    place.setAttribute("aria-disabled", String(!usable));
    place.tabIndex = usable ? 0 : -1;
  }
  stack(part("their-bar"), "", theirs[BAR], "red");
  stack(part("their-tray"), "", theirs[OFF], "red");
  const count = (/** @type {string} */ key, /** @type {number} */ n) => n ? [say(key, { n })] : [];
  part("their-pips").textContent = listed([...count("board.pips", pips(theirs)), ...count("board.off", theirs[OFF])]);
  part("my-pips").textContent = say("board.pips", { n: pips(mine) });
  part("their-bar").setAttribute("aria-label", listed([placeName(BAR), say("page.red", { n: theirs[BAR] })]));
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
    face.setAttribute("aria-label", say(at < 0 ? "page.die-played" : "page.die", { die }));
    face.append(...Array.from({ length: 9 }, (_, i) => make("i", PIPS[die].includes(i) ? "pip" : "")));
    return face;
  });
  const way = make("span", "way", "↓");
  const home = make("span", "home", say("page.home") + " →");
  const stake = Object.assign(make("span", "cube", cube), { dir: "auto" });
  part("band").replaceChildren(way, stake, ...faces.reverse(), home);
}
