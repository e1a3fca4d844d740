// Steps through a match. Each turn's facts are in the list of moves, as text.

import { drawBand, drawBoard, layOut, part } from "./draw.js";
import { readPosition } from "./rules.js";

const entries = /** @type {HTMLElement[]} */ ([...document.querySelectorAll("#moves li")]);
const chart = document.getElementById("chart");
const checkerCount = Number(part("game").dataset.checkers);
let current = 0;
let showsBetter = false;

/** @param {string | undefined} text */
const wordsOf = (text) => (text ?? "").split(" ").filter((word) => word !== "");

/**
 * @param {string} id
 * @param {boolean} usable
 */
const enable = (id, usable) => part(id).setAttribute("aria-disabled", String(!usable));

const nextMistake = () => entries.findIndex((step, i) => i > current && step.className !== "");

/** @param {DOMStringMap} facts */
function drawPosition(facts) {
  const [id, ...landed] = wordsOf(showsBetter ? facts.better : facts.made);
  const marks = { landed: landed.map(Number), turned: facts.red !== undefined };
  drawBoard(readPosition(id, checkerCount), { movable: new Set(), selected: null, targets: new Set(), ...marks });
  const dice = wordsOf(facts.dice).map(Number);
  drawBand(facts.cube ?? "", dice, dice, marks.turned);
  const [mine, theirs] = wordsOf(facts.score);
  part("my-score").textContent = "score " + mine;
  part("their-score").textContent = "score " + theirs;
}

/** @param {HTMLElement} step */
function drawCaption(step) {
  const story = showsBetter ? "The board shows the better play." : step.dataset.story;
  part("story").textContent = `Turn ${step.querySelector(".turn")?.textContent}. ${story}`;
  part("remark").textContent = step.querySelector(".remark")?.textContent ?? "";
  part("remark").classList.toggle("fair", step.className === "");
  part("comment").textContent = step.querySelector(".comment")?.textContent ?? "";
  if (chart) {
    part("chance").textContent = `: ${Math.round(100 * Number(step.dataset.chance))}%`;
    part("cursor").setAttribute("transform", `translate(${current + 0.5})`);
  }
}

/**
 * @param {number} index
 * @param {boolean} [better]
 */
function show(index, better = false) {
  entries[current].removeAttribute("aria-current");
  current = Math.max(0, Math.min(index, entries.length - 1));
  const step = entries[current];
  showsBetter = better && step.dataset.better !== undefined;
  step.setAttribute("aria-current", "step");
  drawPosition(step.dataset);
  drawCaption(step);
  enable("back", current > 0);
  enable("forward", current < entries.length - 1);
  enable("mistake", nextMistake() >= 0);
  enable("better", step.dataset.better !== undefined);
  part("better").setAttribute("aria-pressed", String(showsBetter));
  // Only the list scrolls, so that the board stays where it is.
  part("moves").scrollTop = step.offsetTop - part("moves").clientHeight / 3;
}

/**
 * Goes to a step, which becomes the page's address. Only a leap is worth an entry in the browser's history.
 * @param {number} index
 * @param {boolean} leap
 */
function go(index, leap) {
  const from = current;
  show(index);
  if (current !== from) {
    history[leap ? "pushState" : "replaceState"](null, "", "#" + entries[current].id);
  }
}

const showAddress = () => show(entries.findIndex((step) => "#" + step.id === location.hash));

const gameStarts = entries.flatMap((step, i) => step.previousElementSibling ? [] : [i]);

/** @type {Record<string, () => void>} */
const actions = {
  back: () => go(current - 1, false),
  forward: () => go(current + 1, false),
  mistake: () => go(Math.max(nextMistake(), current), true),
  better: () => show(current, !showsBetter),
};

const nextGame = () => go(gameStarts.find((i) => i > current) ?? entries.length, true);
const previousGame = () => go(gameStarts.findLast((i) => i < current) ?? 0, true);

/** @type {Record<string, () => void>} those of the replay on ldb's screen */
const shortcuts = {
  ArrowLeft: actions.back, b: actions.back, ArrowRight: actions.forward, f: actions.forward,
  m: actions.mistake, d: actions.better, n: nextGame, p: previousGame,
  Home: () => go(0, true), End: () => go(entries.length, true),
};

for (const [id, action] of Object.entries(actions)) {
  part(id).addEventListener("click", action);
}
document.addEventListener("keydown", (event) => {
  if (!event.altKey && !event.ctrlKey && !event.metaKey && Object.hasOwn(shortcuts, event.key)) {
    event.preventDefault();
    shortcuts[event.key]();
  }
});
entries.forEach((step, i) => {
  step.addEventListener("click", () => {
    go(i, true);
    part("game").scrollIntoView({ block: "nearest" });
  });
});
for (const link of document.querySelectorAll("#worst a")) {
  link.addEventListener("click", (event) => {
    event.preventDefault(); // or the browser would scroll to the list
    entries.find((step) => "#" + step.id === link.getAttribute("href"))?.click();
  });
}
addEventListener("popstate", showAddress);
chart?.addEventListener("click", (event) => {
  const { left, width } = chart.getBoundingClientRect();
  go(Math.floor((entries.length * (event.clientX - left)) / width), true);
});

layOut();
document.body.classList.add("live");
part("game").hidden = false;
showAddress();
history.scrollRestoration = "manual";
addEventListener("load", () => requestAnimationFrame(() => scrollTo(0, 0))); // an address would scroll to the list
