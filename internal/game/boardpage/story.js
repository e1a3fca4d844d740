// What has happened since the guest's last turn, as pictures to show one after another.

import { BAR, after, stepFrom, without } from "./rules.js";
import { say } from "./say.js";

/** @typedef {import("./rules.js").Position} Position */

/**
 * @typedef {object} Frame
 * @property {Position} position
 * @property {boolean} theirs
 * @property {number[]} dice
 * @property {number[]} left
 * @property {number | null} landed the point, in the guest's numbers, that a checker has just reached
 * @property {number} hits of this play so far
 * @property {boolean} stuck whether the roll could not be played
 */

/**
 * @param {Position} position
 * @param {boolean} turned
 * @returns {Position}
 */
function seen(position, turned) {
  return turned ? { mine: position.theirs, theirs: position.mine } : position;
}

/**
 * Returns no frames if a move does not fit. The turn can be played all the same.
 * @param {Position} position before the plays
 * @param {string} plays
 * @returns {Frame[]}
 */
export function framesOf(position, plays) {
  const frames = [];
  for (const play of plays.split("_")) {
    const [roll, ...moves] = play.split(".");
    const theirs = roll[0] === "t";
    const pair = [Number(roll[1]), Number(roll[2])];
    const dice = pair[0] === pair[1] ? [...pair, ...pair] : pair;
    /** @type {Frame} */
    let frame = { position, theirs, dice, left: dice, landed: null, hits: 0, stuck: moves.length === 0 };
    frames.push(frame);
    for (const [from, die] of moves.map((text) => text.split("-").map(Number))) {
      const move = from >= 1 && from <= BAR ? stepFrom(seen(position, theirs), from, die) : null;
      if (!move) {
        return [];
      }
      position = seen(after(seen(position, theirs), move), theirs);
      const landed = theirs ? move.to > 0 ? BAR - move.to : null : move.to;
      frame = { ...frame, position, left: without(frame.left, die), landed, hits: frame.hits + Number(move.hit) };
      frames.push(frame);
    }
  }
  return frames;
}

/**
 * @param {Frame} frame
 * @param {string} name the opponent's
 */
export function caption(frame, name) {
  const key = frame.stuck ? "story.stuck" : frame.hits > 0 ? "page.hit" : "page.rolled";
  return say(frame.theirs ? key : key + "-you", { name, roll: frame.dice.slice(0, 2).join("-"), n: frame.hits });
}
