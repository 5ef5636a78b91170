// Calls a function that has no main, for each line of integers, and prints its result on one line:
//   waterjug check --batch -- node driver.mjs solution.js minSteps

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { createInterface } from "node:readline";

const [file, name] = process.argv.slice(2);
const require = createRequire(resolve(file));
console.log = console.error; // What the function prints is no part of its answer.
// A function that is not exported is taken from the file's own scope.
const loadUnexported = () => new Function("require", "module", `${readFileSync(file)}\nreturn ${name}`)(require, {});
const solve = require(resolve(file))[name] ?? loadUnexported();

for await (const line of createInterface({ input: process.stdin })) {
  process.stdout.write(`${JSON.stringify(await solve(...line.split(" ").map(Number)))}\n`);
}
