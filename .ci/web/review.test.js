// Steps through an exported match in Chromium, at a phone's width. LDB names the program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import test, { after } from "node:test";
import { chromium } from "playwright-core";

const home = mkdtempSync(tmpdir() + "/ldb-");
const name = "<img src=x>";
const match = readFileSync(new URL("../../testdata/matches/gnubg-5pt-seed512.mat", import.meta.url), "utf8");
writeFileSync(home + "/match.mat", match.replaceAll("alice", name).replace(/(: 0) {6}/g, "$1"));
execFileSync(process.env.LDB, [home + "/match.mat", "-export", home + "/match.html"], { env: { HOME: home } });

const address = `file://${home}/match.html`;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage({ viewport: { width: 360, height: 740 } });
page.setDefaultTimeout(10_000);
const complaints = [];
page.on("pageerror", (error) => complaints.push(error.message));
page.on("console", (message) => complaints.push(message.text()));
page.on("request", (request) => request.url().startsWith(address) || complaints.push(request.url()));
await page.goto(address);
after(async () => {
  await browser.close();
  rmSync(home, { recursive: true });
});

const press = (label) => page.getByRole("button", { name: label, exact: true }).click();

test("a name stays text, and the page fits a phone", async () => {
  assert.equal(await page.locator("h1").textContent(), name + " against bob");
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.locator("html").evaluate((html) => html.scrollWidth), 360);
});

test("a mistake shows its better play on the board", async () => {
  await press("Forward");
  assert.match(await page.locator("#story").textContent(), /rolled/);
  do {
    await press("Mistake");
  } while ((await page.locator("#better").getAttribute("aria-disabled")) === "true");
  assert.match(await page.locator("#remark").textContent(), /better was .*\. \w.*\.$/);
  const played = await page.locator("#board").innerHTML();
  await press("Draw better");
  assert.notEqual(await page.locator("#board").innerHTML(), played);
});

test("a turn has an address, which reload and Back keep", async () => {
  const story = () => page.locator("#story").textContent();
  await page.keyboard.press("Home");
  await page.keyboard.press("f");
  const second = await story();
  assert.match(second, /^Turn 2\./);
  await page.locator("#worst a").first().click();
  const worst = await story();
  await page.reload();
  assert.equal(await story(), worst);
  await page.goBack();
  await page.waitForURL(/#g1t2$/);
  assert.equal(await story(), second);
});

test("the verdict is in view on a small phone and a laptop", async () => {
  for (const [width, height] of [[1280, 600], [360, 560]]) {
    await page.setViewportSize({ width, height });
    await page.keyboard.press("m");
    await page.evaluate(() => scrollTo(0, 0));
    const box = await page.locator("#actions").boundingBox();
    assert.ok(box.y + box.height <= height, `${width}x${height}: ${JSON.stringify(box)}`);
  }
});

test("only checkers that have moved are ringed, and the numbers are the mover's", async () => {
  await page.keyboard.press("Home");
  const counts = () => page.locator("#board .point").evaluateAll((points) => points.map((point) => ({
    all: point.querySelectorAll(".checker").length, ringed: point.querySelectorAll(".landed").length,
    colour: point.querySelector(".checker")?.classList[1],
  })));
  for (let turn = 0; turn < 15; turn++) {
    const before = await counts();
    await page.keyboard.press("f");
    for (const [i, now] of (await counts()).entries()) {
      const had = before[i].colour === now.colour ? before[i].all : 0;
      assert.ok(now.all === 5 || now.ringed === Math.max(now.all - had, 0), `turn ${turn}, point ${24 - i}`);
    }
    const isReds = await page.locator("[aria-current]").getAttribute("data-red");
    assert.equal(await page.locator("#p24 .number").textContent(), isReds ? "1" : "24");
  }
});

test("the chart leads to a turn", async () => {
  const { width } = await page.locator("#chart").boundingBox();
  await page.locator("#chart").click({ position: { x: width - 3, y: 5 } });
  assert.match(await page.locator("#chance").textContent(), /: (9\d|100)%/);
  assert.deepEqual(complaints, []);
});
