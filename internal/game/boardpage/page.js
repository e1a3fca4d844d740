// The page: a play is made by taps or drags, and leaves as a mail. ldb judges that mail like any other.

import { drawBand, drawBoard, layOut, make, part, placeName } from "./draw.js";
import { after, legalMoves, notation, routes, without } from "./rules.js";
import { listed, rulesSheet, say, speak } from "./say.js";
import { caption } from "./story.js";
import { readTurn, replyLink } from "./turn.js";
import { whyNot } from "./why.js";

/** @typedef {import("./rules.js").Move} Move */
/** @typedef {import("./turn.js").Turn} Turn */

/** A play in the making. */
class Draft {
  /** @param {Turn} turn */
  constructor(turn) {
    this.turn = turn;
    /** @type {Move[][]} each is what one tap has moved */
    this.made = [];
    /** @type {number | null} */
    this.selected = null;
  }

  get moves() {
    return this.made.flat();
  }

  get position() {
    return this.moves.reduce(after, this.turn.position);
  }

  get dice() {
    return this.moves.reduce((left, move) => without(left, move.die), this.turn.dice);
  }

  get movable() {
    return new Set(legalMoves(this.position, this.dice).map((move) => move.from));
  }

  /** @returns {Map<number, Move[][]>} */
  get ways() {
    return this.selected === null ? new Map() : routes(this.position, this.dice, this.selected);
  }

  /**
   * Takes a tap on a point, and returns what to say about it.
   * @param {number} point
   */
  tap(point) {
    const ways = this.ways.get(point) ?? [];
    if (ways.length > 1) {
      return say("page.route");
    }
    if (ways.length === 1) {
      const from = ways[0][0].from;
      this.made.push(ways[0]);
      this.selected = null;
      const move = say("move.to", { from: placeName(from), to: placeName(point) });
      return say("page.moved", { move: ways[0].some(({ hit }) => hit) ? say("move.hit", { move }) : move });
    }
    const from = this.selected;
    if (point === from || this.movable.has(point)) {
      this.selected = point === from ? null : point;
      return "";
    }
    return this.movable.size === 0 ? "" : whyNot(this.position, this.dice, from, point);
  }
}

/** @type {Draft | null} */
let draft = null;

/**
 * @param {Turn} turn
 * @param {[string, string][]} answers each with its label
 */
function offer(turn, answers) {
  part("answers").replaceChildren(...answers.map(([answer, text], i) => {
    return Object.assign(make("a", i === 0 ? "button" : "button minor", text), { href: replyLink(turn, answer) });
  }));
  part("by-hand").hidden = answers.length === 0;
  part("address").textContent = say("page.opens", { address: turn.to });
  const texts = answers.map(([answer]) => `${answer}\n\n${say("footer.reference")} ${turn.token}`);
  part("replies").replaceChildren(...texts.map((text) => make("pre", "", text)));
}

/** @param {Turn} turn */
function cubeText(turn) {
  if (turn.ask === "take" || turn.ask === "beaver") {
    return say("page.cube-offered", { cube: 2 * turn.cube });
  }
  if (turn.length === 1) {
    return "";
  }
  const key = turn.owner === "you" ? "page.cube-yours" : turn.owner === "them" ? "page.cube-theirs" : "page.cube";
  return say(key, { cube: turn.cube });
}

/**
 * @param {Draft} d
 * @param {string} [news]
 */
function showPlay(d, news = "") {
  const targets = new Set([...d.ways].filter(([, ways]) => ways.length === 1).map(([to]) => to));
  const movable = d.movable;
  drawBoard(d.position, { movable, selected: d.selected, targets });
  drawBand(cubeText(d.turn), d.turn.dice, d.dice);
  let next = say("page.choose", { dice: listed(d.dice) });
  if (movable.size === 0) {
    next = say(d.made.length > 0 ? "page.ready" : "page.cannot");
  } else if (d.selected !== null) {
    next = say("page.where", { points: listed([...targets].map(placeName)) });
  }
  part("status").textContent = `${news} ${next}`.trim();
  // The play is still there after a visit to the mail app.
  history.replaceState({ link: shownLink, made: d.made }, "");
  part("undo").hidden = false;
  part("undo").setAttribute("aria-disabled", String(d.made.length === 0));
  offer(d.turn, movable.size === 0 && d.made.length > 0 ? [[notation(d.moves), say("page.send")]] : []);
}

/** @param {Turn} turn */
function showCube(turn) {
  drawBoard(turn.position, { movable: new Set(), selected: null, targets: new Set() });
  drawBand(cubeText(turn), [], []);
  part("undo").hidden = true;
  const args = { name: turn.name, n: turn.cube, cube: 2 * turn.cube };
  if (turn.ask === "roll") {
    part("status").textContent = say("ask.roll", args);
    offer(turn, [["roll", say("button.roll")], ["double", say("button.double")]]);
    return;
  }
  part("status").textContent = `${say("page.doubles", args)} ${say("ask.take", args)}`;
  /** @type {[string, string][]} */
  const beaver = turn.ask === "beaver" ? [["beaver", `${say("button.beaver")} ${4 * turn.cube}`]] : [];
  offer(turn, [["take", say("button.take")], ...beaver, ["pass", say("page.pass")]]);
}

/** @type {Turn | null} */
let shown = null;
let shownLink = "";
let timer = 0;
const FRAME_MS = 700;

/** Shows the turn itself, and so ends any showing of what came before it. */
function showTurn() {
  clearTimeout(timer);
  timer = 0;
  const last = shown?.story.findLast((frame) => frame.theirs);
  if (draft) {
    showPlay(draft, last && draft.made.length === 0 ? caption(last, draft.turn.name) : "");
  } else if (shown) {
    showCube(shown);
  }
}

/** @param {number} next the frame */
function showStory(next) {
  const frame = shown?.story[next];
  if (!shown || !frame) {
    showTurn();
    return;
  }
  drawBoard(frame.position, { movable: new Set(), selected: null, targets: new Set(), landed: [frame.landed] });
  drawBand(cubeText(shown), frame.dice, frame.left, frame.theirs);
  part("status").textContent = caption(frame, shown.name);
  clearTimeout(timer);
  timer = setTimeout(showStory, FRAME_MS, next + 1);
}

/** @param {Turn} turn */
function heading(turn) {
  const goal = turn.length > 1 ? say("page.goal", { n: turn.length }) : "";
  return `${turn.number ? say("page.turn", { turn: turn.number }) : ""} ${goal}`.trim();
}

function load() {
  clearTimeout(timer);
  const asked = new URLSearchParams(location.hash.slice(1)).get("lang") ?? "";
  speak(location.hash.length > 1 ? [asked] : navigator.languages);
  part("board").setAttribute("aria-label", say("board.side"));
  part("sheet").replaceChildren(...rulesSheet().map(([title, text]) => {
    const item = make("li", "", text);
    item.prepend(make("b", "", title));
    return item;
  }));
  shown = draft = null;
  part("game").hidden = true;
  part("problem").textContent = "";
  part("about").hidden = location.hash.length > 1;
  part("title").classList.toggle("unseen", location.hash.length > 1);
  if (location.hash.length <= 1) {
    return;
  }
  try {
    const turn = readTurn(location.hash.slice(1));
    part("their-name").textContent = say("page.them", { name: turn.name });
    part("which").textContent = heading(turn);
    ["my-score", "their-score"].forEach((id, side) => {
      part(id).textContent = turn.length === 1 ? "" : say("page.score", { score: turn.score[side] });
    });
    part("again").hidden = turn.story.length === 0;
    shown = turn;
    shownLink = location.hash;
    if (turn.ask === "move") {
      draft = new Draft(turn);
      draft.made = history.state?.link === shownLink ? history.state.made : [];
    }
    showTurn();
    if (!draft?.made.length && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      showStory(0);
    }
    part("game").hidden = false;
  } catch {
    part("problem").textContent = say("page.broken");
  }
}

/** @param {EventTarget | null} target */
function pointOf(target) {
  const place = target instanceof Element ? target.closest("[data-point]") : null;
  return place instanceof HTMLElement ? Number(place.dataset.point) : null;
}

/** @param {number | null} point */
function tap(point) {
  if (draft && point !== null) {
    clearTimeout(timer);
    showPlay(draft, draft.tap(point));
  }
}

/** @type {number | null} where a finger or the mouse went down on a checker that can move */
let pressed = null;
let dragged = false;

/** @param {PointerEvent} event */
function drag(event) {
  if (!draft || pressed === null) {
    return;
  }
  if (!dragged && pointOf(document.elementFromPoint(event.clientX, event.clientY)) !== pressed) {
    dragged = true;
    draft.selected = pressed;
    showPlay(draft);
  }
  part("held").hidden = !dragged;
  part("held").style.translate = `${event.clientX}px ${event.clientY}px`;
}

/** @param {PointerEvent} event */
function drop(event) {
  const point = pointOf(document.elementFromPoint(event.clientX, event.clientY));
  if (dragged && event.type === "pointerup" && point !== null && draft?.ways.has(point)) {
    tap(point);
  }
  pressed = null;
  part("held").hidden = true;
}

layOut();
part("board").addEventListener("pointerdown", (event) => {
  const point = pointOf(event.target);
  if (timer) {
    showTurn();
  }
  pressed = point !== null && draft?.movable.has(point) ? point : null;
  dragged = false;
});
part("board").addEventListener("click", (event) => {
  const byKey = event.detail === 0;
  if (!dragged || byKey) {
    tap(pointOf(event.target));
  }
  if (byKey && draft?.movable.size === 0) {
    part("answers").querySelector("a")?.focus();
  }
});
part("undo").addEventListener("click", () => {
  if (draft?.made.pop()) {
    draft.selected = null;
    showPlay(draft, say("page.undone"));
  }
});
part("again").addEventListener("click", () => showStory(0));
part("show-rules").addEventListener("click", () => /** @type {HTMLDialogElement} */ (part("rules")).showModal());
addEventListener("pointermove", drag);
addEventListener("pointerup", drop);
addEventListener("pointercancel", drop);
addEventListener("hashchange", load);
load();
