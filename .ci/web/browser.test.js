// Plays in Chromium, from the link in a mail to the move that ldb saves. LDB names the program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import test, { after } from "node:test";
import { chromium } from "playwright-core";

const home = mkdtempSync(tmpdir() + "/ldb-");
const boardURL = `file://${home}/board.html`;
const env = { PATH: process.env.PATH, HOME: home };
const ldb = (args, input) => execFileSync(process.env.LDB, args, { env, input, encoding: "utf8", stdio: "pipe" });
let guest = "gus";
const shown = () => JSON.parse(ldb(["-game", guest, "-show", "-json"]));
const lastMail = () => readFileSync(home + "/last.eml", "utf8").replace(/=\r?\n/g, "").replaceAll("=3D", "=");

const settings = ["myname=Ann", "myaddr=ann@example.org", "boardurl=" + boardURL, "sendcmd=cp $m ~/last.eml"];
writeFileSync(home + "/.ldbrc", settings.join("\n"));
ldb(["-boardpage", home + "/board.html"]);

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage({ viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" });
await page.emulateMedia({ reducedMotion: "reduce" }); // so that a turn opens at once
const complaints = [];
page.on("pageerror", (error) => complaints.push(error.message));
page.on("console", (message) => complaints.push(message.text()));
const oldPage = new URL("../../testdata/board-page-3.html", import.meta.url).href;
page.on("request", (request) => [boardURL, oldPage].includes(request.url()) || complaints.push(request.url()));
after(async () => {
  await browser.close();
  rmSync(home, { recursive: true });
});

let replies = 0;
const oldLink = readFileSync(new URL("../../testdata/board-link-3.txt", import.meta.url), "utf8").trim();

/** Sends the mail that a mailto: link opens. */
function send(link) {
  const url = new URL(link);
  const header = `From: ${guest}@example.org\nTo: ${url.pathname}\nMessage-ID: <${++replies}@example.org>\n`;
  ldb(["-read", "-"], `${header}Subject: ${url.searchParams.get("subject")}\n\n${url.searchParams.get("body")}\n`);
}

const linkIn = (pattern) => lastMail().match(pattern)?.[1].replaceAll("&amp;", "&");
const answerLink = (name) => page.getByRole("link", { name }).getAttribute("href");

/** Has Ann play until a mail asks Gus something, and opens the link of its picture. */
async function nextTurn() {
  for (let match = shown(); match.state !== "waiting"; match = shown()) {
    ldb(["-game", guest, "-do", match.state === "roll" ? "roll" : match.plays[0] ?? "pass"]);
  }
  await page.goto("about:blank");
  await page.goto(linkIn(/<a href="([^"]+)">\s*<img/));
  if (await page.getByRole("link", { name: "Roll" }).count()) {
    send(await answerLink("Roll"));
    await nextTurn();
  }
}

async function assertAllInView() {
  for (const [width, height] of [[740, 330], [360, 560]]) {
    await page.setViewportSize({ width, height });
    const box = await page.locator("#turn").boundingBox();
    assert.ok(box.x + box.width <= width && box.y + box.height <= height, `${page.url()} ${JSON.stringify(box)}`);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), page.url());
  }
}

const movers = {
  async taps() {
    await page.locator(".movable").first().tap();
    await page.locator(".target").first().tap();
  },
  async drags() {
    await page.locator(".movable").first().hover();
    await page.mouse.down();
    await page.locator("#band").hover();
    await page.locator(".target").first().hover();
    await page.mouse.up();
  },
  async keys() {
    for (const name of [/can move/, /move here/]) {
      await page.getByRole("button", { name }).first().focus();
      await page.keyboard.press("Enter");
    }
  },
};

test("the page is small", () => assert.ok(statSync(home + "/board.html").size < 100_000));

test("an invitation is accepted", () => {
  ldb(["-start", "gus@example.org", "-match", "7"]);
  send(linkIn(/href="(mailto:[^"]+body=yes[^"]*)"/));
  assert.equal(shown().guest, true);
});

for (const [how, move] of Object.entries(movers)) {
  test(`a play made by ${how} is saved`, async () => {
    await nextTurn();
    const before = await page.locator("#board").innerHTML();
    await move();
    await page.getByRole("button", { name: "Undo" }).click();
    assert.equal(await page.locator("#board").innerHTML(), before);
    while (await page.locator(".movable").count()) {
      await move();
    }
    const link = await answerLink("Send this play");
    const [play] = new URL(link).searchParams.get("body").split("\r");
    assert.ok((await page.locator("#replies").innerText()).startsWith(play));
    assert.match(new URL(link).searchParams.get("subject"), /^Re: \[ldb\] Backgammon with Ann/);
    await page.reload();
    assert.equal(await answerLink("Send this play"), link);
    await assertAllInView();
    const unplayed = shown().position;
    send(link);
    assert.notEqual(shown().position, unplayed);
  });
}

test("the opponent's play is shown again, and ends on the board of the turn", async () => {
  await nextTurn();
  const board = () => page.locator("#board .point").evaluateAll((points) => points.map((p) => p.innerHTML).join())
    .then((html) => html.replaceAll(" landed", ""));
  const now = await board();
  await page.clock.install();
  await page.getByRole("button", { name: "Show again" }).click();
  assert.match(await page.getByRole("status").innerText(), /^Ann rolled \d-\d/);
  let last = "";
  while (await page.locator(".movable").count() === 0) {
    last = await board();
    await page.clock.runFor(350);
  }
  assert.equal(last, now);
});

test("a refused move is told its rule, and the rules are one tap away", async () => {
  await page.goto("about:blank");
  await page.goto(boardURL + "#" + oldLink); // the opening position, with 5-1
  const tries = [[[20], /First tap/], [[24, 19], /19 is blocked/], [[21], /3 away/], [[0], /all your checkers/]];
  for (const [taps, rule] of tries) {
    for (const point of taps) {
      await page.locator("#p" + point).click({ force: true });
    }
    assert.match(await page.getByRole("status").innerText(), rule);
    await assertAllInView();
  }
  await page.getByRole("button", { name: "Rules" }).click();
  assert.match(await page.getByRole("dialog").innerText(), /Bearing off/);
});

test("a double is taken", async () => {
  for (let match = shown(); match.state !== "roll"; match = shown()) {
    await nextTurn();
    send(linkIn(/href="(mailto:[^"]+body=(\d|bar)[^"]*)"/));
  }
  ldb(["-game", "gus", "-do", "double"]);
  await nextTurn();
  assert.match(await page.locator("#band").innerText(), /Cube 2, offered/);
  await assertAllInView();
  send(await answerLink("Take"));
  assert.equal(shown().cube, 2);
});

test("the page of version 3 opens a new link, and its play is saved", async () => {
  await nextTurn();
  await page.goto(oldPage + new URL(page.url()).hash);
  while (await page.locator(".movable").count()) {
    await movers.taps();
  }
  const unplayed = shown().position;
  send(await answerLink("Send this play"));
  assert.notEqual(shown().position, unplayed);
});

test("a whole game is played in German, by taps alone", async () => {
  guest = "greta";
  ldb(["-start", "greta@example.org", "-match", "1", "-variant", "hypergammon", "-lang", "de"]);
  send(linkIn(/href="(mailto:[^"]+body=yes[^"]*)"/));
  for (let match = shown(); match.state !== "over"; match = shown()) {
    if (match.state !== "waiting") {
      ldb(["-game", guest, "-do", match.state === "roll" ? "roll" : match.plays[0] ?? "pass"]);
      continue;
    }
    await nextTurn();
    assert.equal(await page.locator("html").getAttribute("lang"), "de");
    while (await page.locator(".movable").count()) {
      await movers.taps();
    }
    assert.doesNotMatch(await page.locator("body").innerText(), /\b(the|you|your|play|undefined)\b/i);
    send(await page.locator("#answers a").getAttribute("href"));
    assert.notEqual(shown().position, match.position);
  }
  assert.match(lastMail(), /Content-Language: de/);
});

test("in each language, all that a turn needs is in view", async () => {
  const languages = await page.evaluate(() => Object.keys(JSON.parse(document.querySelector("#catalogue").text)));
  assert.ok(languages.length >= 8);
  for (const lang of languages) {
    for (const fields of [{ ask: "beaver", dice: "" }, { ask: "roll", dice: "" }, {}]) {
      const link = { ...Object.fromEntries(new URLSearchParams(oldLink)), lang, turn: 12, length: 7, ...fields };
      await page.goto(boardURL + "#" + new URLSearchParams(link));
      await page.waitForFunction((code) => document.documentElement.lang === code, lang);
      await assertAllInView();
    }
    for (const point of [24, 0]) { // which is told a rule
      await page.locator("#p" + point).click({ force: true });
    }
    await assertAllInView();
  }
});

test("a link from version 3 still opens, since one published page serves every version", async () => {
  await page.goto("about:blank");
  await page.goto(boardURL + "#" + oldLink);
  assert.ok((await page.locator(".movable").count()) > 0);
});

test("a hostile fragment stays text, and a bad one is named", async () => {
  const good = new URLSearchParams(new URL(page.url()).hash.slice(1));
  const open = async (key, value) => {
    await page.goto("about:blank");
    await page.goto(boardURL + "#" + new URLSearchParams({ ...Object.fromEntries(good), [key]: value }));
  };
  await open("name", "<img src=x onerror=alert(1)>");
  assert.equal(await page.locator("#their-name").innerText(), "<img src=x onerror=alert(1)> (red)");
  const bad = { to: "a@example.org?bcc=b@example.org", id: "/".repeat(14), token: "x", name: "x".repeat(3000) };
  for (const [key, value] of Object.entries(bad)) {
    await open(key, value);
    assert.match(await page.getByRole("alert").innerText(), /^This link does not work: it/);
    assert.equal(await page.getByRole("link").count(), 0);
  }
});

test("the page has asked for nothing, and met no error", () => assert.deepEqual(complaints, []));
