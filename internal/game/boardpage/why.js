// The rule that forbids a move.

import { BAR, HOME, OFF, stepFrom } from "./rules.js";

/** @typedef {import("./rules.js").Position} Position */

const MOST_DICE = "You must play as many dice as you can, and the higher if only one can be.";
const ENTER = "Your checker on the bar must come in first.";

/**
 * Tells why a tap on a point does nothing.
 * @param {Position} position
 * @param {number[]} dice that are left
 * @param {number | null} from the checker that has been chosen, if any
 * @param {number} point
 */
export function whyNot(position, dice, from, point) {
  const hasNoneToChoose = point === OFF || position.mine[point] === 0;
  if (from !== null && hasNoneToChoose) {
    return whyNotTo(position, dice, from, point);
  }
  if (position.mine[BAR] > 0 && point !== BAR) {
    return ENTER;
  }
  if (hasNoneToChoose) {
    return "First tap one of your own checkers, which are white.";
  }
  if (dice.some((die) => stepFrom(position, point, die))) {
    return MOST_DICE;
  }
  return whyNotTo(position, dice, point, Math.max(point - dice[0], OFF));
}

/**
 * @param {Position} position
 * @param {number[]} dice
 * @param {number} from
 * @param {number} to
 */
function whyNotTo(position, dice, from, to) {
  const rearmost = position.mine.findLastIndex((n) => n > 0);
  if (to > from) {
    return "Your checkers move only forward, to lower numbers.";
  }
  if (to === OFF && rearmost > HOME) {
    return "You can bear off only when all your checkers are home, on points 1 to 6.";
  }
  if (to === OFF && !dice.includes(from)) {
    return `To bear off from there you need a ${from}, or more if no checker is further back.`;
  }
  if (to !== OFF && position.theirs[BAR - to] > 1) {
    return `Point ${to} is blocked by two or more red checkers.`;
  }
  const sums = dice.map((_, i) => dice.slice(0, i + 1).reduce((a, b) => a + b));
  if (!dice.includes(from - to) && !sums.includes(from - to)) {
    return `That is ${from - to} away, and you have ${dice.join(" and ")} to play.`;
  }
  if (dice.includes(from - to)) {
    return MOST_DICE;
  }
  if (from === BAR && position.mine[BAR] > 1) {
    return ENTER;
  }
  return "Each die is a move of its own, and a point on the way is blocked.";
}
