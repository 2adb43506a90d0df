// The twin of sorting.lox. JavaScript sorts numbers by value only if it is given a function.
"use strict";

const [size, rounds, kind, compares] = process.argv.slice(2).map(Number);

class Person {
  /** @param {number} key */
  constructor(key) {
    this.key = key;
  }
}

let seed = 1;
function item() {
  seed = (seed * 16807) % 2147483647;
  if (kind === 0) return seed;
  // Joining gives a flat string, as a short one is in Lox.
  if (kind === 1) return ["name", seed].join("");
  return new Person(seed);
}

/** @type {((a: any, b: any) => number)[]} */
const orders = [(a, b) => a - b, (a, b) => (a < b ? -1 : a > b ? 1 : 0), (a, b) => a.key - b.key];

const lists = Array.from({ length: rounds }, () => Array.from({ length: size }, item));
const start = performance.now();
for (const list of lists) list.sort(compares === 1 || kind === 0 ? orders[kind] : undefined);
const seconds = (performance.now() - start) / 1000;

const middle = lists[rounds - 1][size / 2];
console.log(String(middle instanceof Person ? middle.key : middle));
console.log(seconds);
