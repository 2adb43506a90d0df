// Twin of games.lox.
"use strict";

const rounds = 22;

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
for (let round = 0; round < rounds; round++) {
  for (let left = 1; left <= 8; left++) {
    for (let right = 1; right <= 7; right++) {
      if (wins(left, right)) checksum += splits(2 * (left + right) + round, left + right);
      if (checksum >= 999983) checksum -= 999983;
    }
  }
}
console.log(checksum);
