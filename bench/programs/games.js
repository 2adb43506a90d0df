// Twin of games.lox.
"use strict";

const largestPile = 9;

function wins(left, right) {
  for (let taken = 1; taken <= 3; taken++) {
    if (taken <= left && loses(left - taken, right)) return true;
    if (taken <= right && loses(left, right - taken)) return true;
  }
  return left > 0 && right > 0 && loses(left - 1, right - 1);
}

function loses(left, right) {
  return left + right === 0 || !wins(left, right);
}

function splits(counters, largest) {
  if (counters === 0 || largest === 1) return 1;
  if (largest > counters) return splits(counters, counters);
  return splits(counters - largest, largest) + splits(counters, largest - 1);
}

let checksum = 0;
for (let left = 1; left <= largestPile; left++) {
  for (let right = 1; right <= largestPile; right++) {
    if (wins(left, right)) checksum += splits(3 * (left + right) + 12, left + right);
    while (checksum >= 999983) checksum -= 999983;
  }
}
console.log(checksum);
