// A turn, as the fragment of a mail's link gives it. That is other people's text, so all of it is checked.

import { readPosition } from "./rules.js";
import { say } from "./say.js";
import { framesOf } from "./story.js";

/**
 * @typedef {object} Turn
 * @property {"move" | "roll" | "take" | "beaver"} ask
 * @property {import("./rules.js").Position} position
 * @property {number[]} dice all that may be played, so four for a double
 * @property {number} cube
 * @property {string} owner "you", "them" or ""
 * @property {number[]} score ours first
 * @property {number} length of the match, or 0
 * @property {string} name the opponent's
 * @property {string} to the address for the reply
 * @property {string} token that the reply must hold
 * @property {string} subject of the mail; an older link has none, nor the next two
 * @property {number} number of the turn in its game, or 0
 * @property {import("./story.js").Frame[]} story
 */

const LONGEST = 2000;

/**
 * @param {string} fragment
 * @returns {Turn}
 */
export function readTurn(fragment) {
  if (fragment.length > LONGEST) {
    throw new Error("it is too long");
  }
  const fields = new URLSearchParams(fragment);
  /**
   * @param {string} key
   * @param {RegExp} form
   */
  const field = (key, form) => {
    const value = fields.get(key) ?? "";
    if (!form.test(value)) {
      throw new Error(key);
    }
    return value;
  };
  const ask = /** @type {Turn["ask"]} */ (field("ask", /^(move|roll|take|beaver)$/));
  const dice = [...field("dice", ask === "move" ? /^[1-6]{2}$/ : /^$/)].map(Number);
  const checkers = Number(field("checkers", /^(3|15)$/));
  const plays = field("plays", /^(_?[ty][1-6]{2}(\.\d\d?-[1-6]){0,4})*$/);
  return {
    ask,
    position: readPosition(fields.get("id") ?? "", checkers),
    story: plays ? framesOf(readPosition(fields.get("since") ?? "", checkers), plays) : [],
    number: Number(field("turn", /^\d{0,4}$/)),
    subject: (fields.get("subject") ?? "").replace(/\p{C}/gu, ""),
    dice: dice[0] === dice[1] ? [...dice, ...dice] : dice,
    cube: Number(field("cube", /^[1-9]\d{0,3}$/)),
    owner: field("owner", /^(you|them|)$/),
    score: field("score", /^\d{1,5}-\d{1,5}$/).split("-").map(Number),
    length: Number(field("length", /^\d{1,2}$/)),
    name: (fields.get("name") ?? "").replace(/\p{C}/gu, "").slice(0, 40) || say("page.opponent"),
    to: field("to", /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._+=!%'#&~-]*(@[\p{L}\p{M}\p{N}.-]+)?$/u),
    token: field("token", /^ldb-[a-z2-7]{24}$/),
  };
}

/**
 * Returns the link that opens a reply.
 * @param {Turn} turn
 * @param {string} answer
 */
export function replyLink(turn, answer) {
  const to = encodeURIComponent(turn.to).replace("%40", "@");
  const subject = turn.subject ? "Re: " + turn.subject : "[ldb] " + turn.token;
  const body = turn.subject ? `${answer}\r\n\r\n${turn.token}\r\n` : answer;
  return `mailto:${to}?subject=${encodeURIComponent(subject)}&body=${encodeURIComponent(body)}`;
}
