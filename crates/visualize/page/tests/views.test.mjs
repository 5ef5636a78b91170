// What holds in every view.

import assert from "node:assert/strict";
import { test } from "node:test";

import { getButton, openPage, readStyle, readText } from "./browser.mjs";

const VIEW_NAMES = ["Watch", "Replay", "Your turn", "Figures"];

for (const [puzzle, expectedReason] of [
  ["4 6 --target 3", /every amount is a multiple of 2/g],
  ["5 3 --target 4 --avoid 5,0 --avoid 0,3", /the target is not among the 1 reachable state/g],
]) {
  test(`each view says once why ${puzzle} is impossible`, async () => {
    const page = await openPage(puzzle);
    for (const name of VIEW_NAMES) {
      await getButton(page, name).tap();
      const text = await readText(page.locator("body"));
      assert.equal(text.match(expectedReason)?.length, 1, name);
      assert.ok(text.split("--no-precheck").length <= 2, name);
    }
  });
}

test("a user's text stays text, and nothing is wider than a phone", async () => {
  const viewport = { width: 360, height: 640 };
  const options = { viewport, reducedMotion: "reduce" };
  const page = await openPage("8 5 3 --target 4 --heuristic (1<b)>0 --solver <i>mine</i>=true", options);
  assert.match(await readText(page.locator("#panels")), /^<i>mine<\/i> .*h = \(1<b\)>0/);
  for (const name of VIEW_NAMES) {
    await getButton(page, name).tap();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width, name);
  }
  assert.match(await readText(page.locator("#figures")), /h1 = \(1<b\)>0 was audited/);
  assert.equal(await page.locator("b, i:not(.key i)").count(), 0);
  assert.equal(await readStyle(page.locator(".water").first(), "transitionDuration"), "0s");
});

test("the Pareto chart fits a phone, and is dark in dark mode", async () => {
  const page = await openPage("5 3 --target 4", { fragment: "#view=figures", colorScheme: "dark" });
  const chart = page.locator("#figures figure");
  const { x, width } = await chart.locator("svg").first().boundingBox();
  assert.ok(width > 300 && x + width <= page.viewportSize().width);
  assert.match(await chart.textContent(), /\(6, 10\).*\(8, 9\)/s);

  const cornerColor = await page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(4, 4).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([Uint8Array.fromBase64(bytes)])), 0, 0);
      return `rgb(${context.getImageData(3, 3, 1, 1).data.slice(0, 3).join(", ")})`;
    },
    (await chart.screenshot()).toString("base64"),
  );
  assert.equal(cornerColor, await readStyle(page.locator("body"), "backgroundColor"));
});
