// Holds the board page's rules against GNU Backgammon's.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import test from "node:test";

const read = (path) => readFileSync(new URL("../../" + path, import.meta.url), "utf8");
const source = read("internal/game/boardpage/rules.js");
const { after, legalMoves, readPosition, without } = await import("data:text/javascript," + encodeURIComponent(source));

/** Writes a Position ID, with the opponent on roll. */
function idOf({ mine, theirs }) {
  const bits = [...mine.slice(1), ...theirs.slice(1)].map((n) => "1".repeat(n) + "0").join("").padEnd(80, "0");
  const bytes = bits.match(/.{8}/g).map((byte) => parseInt([...byte].reverse().join(""), 2));
  return Buffer.from(bytes).toString("base64").slice(0, 14);
}

/** Makes every move that the page would allow, as a guest would, one at a time. */
function results(start, roll) {
  const seen = new Set();
  const ends = new Set();
  const queue = [[start, roll[0] === roll[1] ? [...roll, ...roll] : roll]];
  for (const [position, dice] of queue) {
    const moves = legalMoves(position, dice);
    if (moves.length === 0 && position !== start) {
      ends.add(idOf(position));
    }
    for (const move of moves) {
      const next = [after(position, move), without(dice, move.die)];
      const key = idOf(next[0]) + next[1];
      if (!seen.has(key)) {
        seen.add(key);
        queue.push(next);
      }
    }
  }
  return [...ends].sort();
}

test("the page allows the legal plays, and no others", () => {
  const rows = read("testdata/legal-moves.tsv").split("\n").map((line) => line.split("\t"));
  const cases = rows.filter(([id, dice]) => !id.startsWith("#") && /^[1-6]{2}$/.test(dice));
  assert.ok(cases.length > 2900);
  for (const [id, dice, , want] of cases) {
    const got = results(readPosition(id, 15), [...dice].map(Number)).join(",") || "-";
    const digest = "sha256:" + createHash("sha256").update(got).digest("hex");
    assert.equal(want.startsWith("sha256:") ? digest : got, want, `${id} ${dice}`);
  }
});
