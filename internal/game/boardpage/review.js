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
  drawBoard(readPosition(id, checkerCount), { movable: new Set(), selected: null, targets: new Set() });
  for (const point of part("board").querySelectorAll("button")) {
    point.classList.toggle("landed", landed.includes(point.dataset.point ?? ""));
  }
  const dice = wordsOf(facts.dice).map(Number);
  drawBand(facts.cube ?? "", dice, dice);
  const [mine, theirs] = wordsOf(facts.score);
  part("my-score").textContent = "score " + mine;
  part("their-score").textContent = "score " + theirs;
}

/** @param {HTMLElement} step */
function drawCaption(step) {
  part("story").textContent = showsBetter ? "The board shows the better play." : (step.dataset.story ?? "");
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

/** @type {Record<string, () => void>} */
const actions = {
  back: () => show(current - 1),
  forward: () => show(current + 1),
  mistake: () => show(Math.max(nextMistake(), current)),
  better: () => show(current, !showsBetter),
};

/** @type {Record<string, string>} */
const shortcuts = { ArrowLeft: "back", ArrowRight: "forward", m: "mistake", b: "better" };

for (const [id, action] of Object.entries(actions)) {
  part(id).addEventListener("click", action);
}
document.addEventListener("keydown", (event) => {
  if (!event.altKey && !event.ctrlKey && !event.metaKey) {
    actions[shortcuts[event.key]]?.();
  }
});
entries.forEach((step, i) => {
  step.addEventListener("click", () => {
    show(i);
    part("board").scrollIntoView({ block: "nearest" });
  });
});
chart?.addEventListener("click", (event) => {
  const { left, width } = chart.getBoundingClientRect();
  show(Math.floor((entries.length * (event.clientX - left)) / width));
});

layOut();
document.body.classList.add("live");
part("game").hidden = false;
show(0);
