// The page's words, from the catalogue that ldb has built into it.

/** @typedef {Record<string, string>} Messages */

/** @type {Record<string, Messages>} */
const CATALOGUE = JSON.parse(document.getElementById("catalogue")?.textContent ?? "{}");

let language = "en";

/**
 * Turns the page to the first of some languages that it has.
 * @param {readonly string[]} wishes
 */
export function speak(wishes) {
  language = wishes.map((wish) => wish.split("-")[0]).find((code) => Object.hasOwn(CATALOGUE, code)) ?? "en";
  Object.assign(document.documentElement, { lang: language, dir: say("language.direction") });
  for (const element of document.querySelectorAll("[data-say]")) {
    element.textContent = say(element.getAttribute("data-say") ?? "");
  }
}

/**
 * Words a message as ldb does: {n} chooses its form, and each argument keeps its own direction.
 * @param {string} key
 * @param {Record<string, string | number>} [args]
 * @returns {string}
 */
export function say(key, args = {}) {
  const messages = CATALOGUE[language];
  const category = new Intl.PluralRules(language).select(Number(args.n));
  const text = messages[`${key}.${args.n}`] ?? messages[`${key}.${category}`] ?? messages[key];
  const isolated = (/** @type {string} */ name) => document.dir === "rtl" ? `\u2068${args[name]}\u2069` : args[name];
  return text.replace(/\{(\w+)\}/g, (_, name) => String(isolated(name)));
}

/** @param {(string | number)[]} items */
export function listed(items) {
  return items.join(say("language.comma") + " ");
}

/** Returns the rules of the game, each as its title and its text. */
export function rulesSheet() {
  return ["aim", "moving", "blocks", "hits", "bar", "off", "points", "cube", "pips"].map((rule) => {
    const text = say("page.rule-" + rule);
    const end = text.indexOf(":") + 1;
    return [text.slice(0, end), text.slice(end)];
  });
}
