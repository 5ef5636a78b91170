// The picture of the states, as recorded from the calls that draw it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { DESKTOP, PHONE, openPage, readText } from "./browser.mjs";

/** Runs in the page. Gives each canvas a `drawing`: the texts, boxes and plan lines of its last frame. */
function recordDrawing() {
  let lines = [];
  const recorders = {
    scale: ({ canvas }) => (canvas.drawing = { texts: [], boxes: [], planLines: [] }),
    fillText: ({ canvas }, text, x, y) => canvas.drawing.texts.push({ text, x, y }),
    rect: ({ canvas }, x, y, width, height) => canvas.drawing.boxes.push({ x, y, width, height }),
    roundRect: (...parameters) => recorders.rect(...parameters),
    beginPath: () => (lines = []),
    moveTo: (_, x, y) => lines.push([[x, y]]),
    lineTo: (_, x, y) => lines.at(-1).push([x, y]),
    stroke({ canvas, strokeStyle }) {
      if (strokeStyle === getComputedStyle(canvas).getPropertyValue("--plan")) canvas.drawing.planLines.push(...lines);
    },
  };
  for (const [name, record] of Object.entries(recorders)) {
    const method = CanvasRenderingContext2D.prototype[name];
    CanvasRenderingContext2D.prototype[name] = function (...parameters) {
      record(this, ...parameters);
      method.apply(this, parameters);
    };
  }
}

const prepare = (page) => page.addInitScript(recordDrawing);
const containsPoint = (box, [x, y]) => x > box.x && x < box.x + box.width && y > box.y && y < box.y + box.height;

/** Points at most a pixel apart along a polyline. */
function sampleLine(line) {
  return line.slice(1).flatMap(([endX, endY], index) => {
    const [x, y] = line[index];
    const length = Math.ceil(Math.hypot(endX - x, endY - y));
    return Array.from({ length }, (_, step) => [x + ((endX - x) * step) / length, y + ((endY - y) * step) / length]);
  });
}

for (const [puzzle, device] of [
  ["9 4 --target 6", DESKTOP],
  ["13 7 --target 5", PHONE],
  ["8 5 3 --target 4", PHONE],
]) {
  test(`a move's line crosses no other state for ${puzzle} at ${device.viewport.width} px`, async () => {
    const page = await openPage(puzzle, { ...device, prepare });
    await page.keyboard.press("End");
    const drawings = await page.locator("canvas").evaluateAll((canvases) => canvases.map((canvas) => canvas.drawing));
    assert.ok(drawings.length >= 7);
    for (const { boxes, planLines } of drawings) {
      assert.ok(planLines.length > 0);
      for (const line of planLines) {
        const points = sampleLine(line);
        const otherBoxes = boxes.filter((box) => !containsPoint(box, line[0]) && !containsPoint(box, line.at(-1)));
        const crossedBoxes = otherBoxes.filter((box) => points.some((point) => containsPoint(box, point)));
        assert.deepEqual(crossedBoxes, []);
      }
    }
  });
}

for (const [device, action] of [
  [DESKTOP, "hover"],
  [PHONE, "tap"],
]) {
  test(`the axes locate a state, and a ${action} shows its levels`, async () => {
    const page = await openPage("13 7 --target 5", { ...device, prepare });
    const canvas = page.locator("canvas").first();
    const { texts } = await canvas.evaluate((canvas) => canvas.drawing);
    const columnTitle = texts.find(({ text }) => text === "A");
    const { x } = texts.find(({ text, y }) => text === "12" && y === columnTitle.y);
    const { y } = texts.find(({ text, y }) => text === "7" && y !== columnTitle.y);
    await canvas[action]({ position: { x, y } });
    assert.equal(await readText(page.getByRole("tooltip")), "A = 12, B = 7");
    const box = await page.getByRole("tooltip").boundingBox();
    assert.ok(box.x >= 0 && box.x + box.width <= device.viewport.width);
    await page.locator(".panel h2").first()[action]();
    assert.equal(await page.getByRole("tooltip").count(), 0);
  });
}
