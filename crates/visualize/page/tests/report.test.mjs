// A sweep's report.html.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";

import { DESKTOP, openReport, PHONE } from "./browser.mjs";

const SWEEP = "--max 6";

for (const [name, options] of Object.entries({ phone: PHONE, desktop: DESKTOP })) {
  test(`the report shows every cell and figure within the width of a ${name}`, async () => {
    const page = await openReport(SWEEP, options);
    const boxes = await page
      .locator("td:visible, figure:visible")
      .evaluateAll((elements) => elements.map((element) => element.getBoundingClientRect().toJSON()));
    assert.ok(boxes.length > 30, `${boxes.length} cells and figures`);
    assert.deepEqual(
      boxes.filter(({ left, right }) => left < 0 || right > options.viewport.width),
      [],
    );
  });
}

test("the report labels each value of a row on a phone", async () => {
  const page = await openReport(SWEEP, PHONE);
  const table = page.locator("table").first();
  const headings = await table.locator("th").allTextContents();
  const labels = await table
    .locator("tbody tr:first-child td")
    .evaluateAll((cells) => cells.map((cell) => JSON.parse(getComputedStyle(cell, "::before").content)));
  assert.ok(headings.length > 4);
  assert.deepEqual(labels, headings);
});

test("each link of the report leads to a file or an element", async () => {
  const page = await openReport(SWEEP, DESKTOP);
  const links = await page.locator("a").evaluateAll((anchors) => anchors.map((anchor) => anchor.href));
  const urls = links.map((link) => new URL(link));
  assert.ok(urls.some((url) => url.hash) && urls.some((url) => url.pathname.endsWith("/plots/moves.csv")));
  for (const url of urls) {
    assert.ok(existsSync(url), url.href);
    if (url.hash) {
      assert.equal(await page.locator(url.hash).count(), 1, url.href);
    }
  }
});
