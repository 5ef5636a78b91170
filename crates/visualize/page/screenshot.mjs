// Takes the README's picture: node screenshot.mjs PAGE.html PICTURE.png

import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const [file, path] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage({ viewport: { width: 1100, height: 560 }, deviceScaleFactor: 1.5 });
await page.goto(pathToFileURL(file).href);
for (let step = 0; step < 7; step++) await page.keyboard.press("ArrowRight");
await page.screenshot({ path, fullPage: true });
await browser.close();
