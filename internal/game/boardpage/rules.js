// The rules of moving checkers. A side counts its checkers by its own numbers:
// 0 is the tray, 1 to 24 the points, and 25 the bar.

/** @typedef {{mine: number[], theirs: number[]}} Position */
/** @typedef {{from: number, to: number, die: number, hit: boolean}} Move */

export const OFF = 0;
export const BAR = 25;
export const HOME = 6;

/**
 * Reads GNU Backgammon's Position ID, with us on roll.
 * @param {string} id
 * @param {number} checkers how many each side has
 * @returns {Position}
 */
export function readPosition(id, checkers) {
  if (!/^[A-Za-z0-9+/]{14}$/.test(id)) {
    throw new Error("its position is not whole");
  }
  const bytes = atob(id + "==");
  let bit = 0;
  const readSide = () => {
    const side = new Array(BAR + 1).fill(0);
    for (let point = 1; point <= BAR; point++, bit++) {
      for (; (bytes.charCodeAt(bit >> 3) >> (bit & 7)) & 1; bit++) {
        side[point]++;
      }
    }
    side[OFF] = checkers - side.reduce((sum, n) => sum + n);
    return side;
  };
  const theirs = readSide();
  const mine = readSide();
  const shared = mine.some((n, point) => point > OFF && point < BAR && n > 0 && theirs[BAR - point] > 0);
  if (mine[OFF] < 0 || theirs[OFF] < 0 || shared) {
    throw new Error("its position is not one of backgammon");
  }
  return { mine, theirs };
}

/**
 * Returns a move that is possible in itself, whatever it leaves of the roll.
 * @param {Position} position
 * @param {number} from
 * @param {number} die
 * @returns {Move | null}
 */
export function stepFrom({ mine, theirs }, from, die) {
  const rearmost = mine.findLastIndex((n) => n > 0);
  const to = Math.max(from - die, OFF);
  if (mine[from] === 0 || (rearmost === BAR && from !== BAR)) {
    return null;
  }
  if (to === OFF) {
    return rearmost <= HOME && (die === from || from === rearmost) ? { from, to, die, hit: false } : null;
  }
  return theirs[BAR - to] > 1 ? null : { from, to, die, hit: theirs[BAR - to] === 1 };
}

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {Position}
 */
export function after(position, move) {
  const mine = [...position.mine];
  const theirs = [...position.theirs];
  mine[move.from]--;
  mine[move.to]++;
  if (move.hit) {
    theirs[BAR - move.to]--;
    theirs[BAR]++;
  }
  return { mine, theirs };
}

/**
 * @param {number[]} dice
 * @param {number} die
 */
export function without(dice, die) {
  return dice.filter((_, i) => i !== dice.indexOf(die));
}

/**
 * @param {Position} position
 * @param {number[]} dice
 * @returns {Move[]}
 */
function steps(position, dice) {
  const all = [];
  for (const die of new Set(dice)) {
    for (let from = BAR; from > OFF; from--) {
      all.push(stepFrom(position, from, die));
    }
  }
  return all.filter((move) => move !== null);
}

/**
 * Counts how many of some dice can be played.
 * @param {Position} position
 * @param {number[]} dice
 * @returns {number}
 */
function playable(position, dice) {
  let most = 0;
  for (const move of steps(position, dice)) {
    most = Math.max(most, 1 + playable(after(position, move), without(dice, move.die)));
    if (most === dice.length) {
      break;
    }
  }
  return most;
}

/**
 * Returns the moves that begin a legal play of the dice that are left. None means that the play is finished.
 * @param {Position} position
 * @param {number[]} dice
 */
export function legalMoves(position, dice) {
  const most = playable(position, dice);
  const moves = steps(position, dice).filter((move) => {
    return 1 + playable(after(position, move), without(dice, move.die)) === most;
  });
  // If only one of two dice can be played, it must be the higher.
  const highest = Math.max(...moves.map((move) => move.die));
  return most === 1 ? moves.filter((move) => move.die === highest) : moves;
}

/**
 * Returns the ways for one checker to each point that it can reach, by the fewest dice.
 * @param {Position} position
 * @param {number[]} dice
 * @param {number} from
 * @returns {Map<number, Move[][]>} the equally short ways to each point, which differ in what they hit
 */
export function routes(position, dice, from) {
  /** @type {Map<number, Move[][]>} */
  const found = new Map();
  /** @param {Move[]} route */
  const hits = (route) => route.filter((move) => move.hit).map((move) => move.to).join();
  const queue = [{ position, dice, at: from, route: /** @type {Move[]} */ ([]) }];
  for (const item of queue) {
    const moves = legalMoves(item.position, item.dice).filter((move) => move.from === item.at);
    for (const move of moves.sort((a, b) => a.die - b.die)) {
      const route = [...item.route, move];
      const known = found.get(move.to) ?? [];
      if (known.every((other) => other.length === route.length && hits(other) !== hits(route))) {
        found.set(move.to, [...known, route]);
      }
      queue.push({ position: after(item.position, move), dice: without(item.dice, move.die), at: move.to, route });
    }
  }
  return found;
}

/** @param {number[]} side */
export function pips(side) {
  return side.reduce((sum, n, point) => sum + n * point, 0);
}

/** @param {number} point */
export function label(point) {
  return point === BAR ? "bar" : point === OFF ? "off" : String(point);
}

/** @param {Move[]} moves */
export function notation(moves) {
  return moves.map((move) => `${label(move.from)}/${label(move.to)}${move.hit ? "*" : ""}`).join(" ");
}
