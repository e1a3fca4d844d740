// The rule that forbids a move.

import { BAR, HOME, OFF, stepFrom } from "./rules.js";
import { listed, say } from "./say.js";

/** @typedef {import("./rules.js").Position} Position */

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
    return say("page.enter");
  }
  if (hasNoneToChoose) {
    return say("page.own-first");
  }
  if (dice.some((die) => stepFrom(position, point, die))) {
    return say("page.most-dice");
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
    return say("page.forward");
  }
  if (to === OFF && rearmost > HOME) {
    return say("page.not-home");
  }
  if (to === OFF && !dice.includes(from)) {
    return say("page.need", { die: from });
  }
  if (to !== OFF && position.theirs[BAR - to] > 1) {
    return say("page.blocked", { point: to });
  }
  const sums = dice.map((_, i) => dice.slice(0, i + 1).reduce((a, b) => a + b));
  if (!dice.includes(from - to) && !sums.includes(from - to)) {
    return say("page.distance", { distance: from - to, dice: listed(dice) });
  }
  if (dice.includes(from - to)) {
    return say("page.most-dice");
  }
  if (from === BAR && position.mine[BAR] > 1) {
    return say("page.enter");
  }
  return say("page.on-the-way");
}
