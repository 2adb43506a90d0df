// Twin of snapshots.lox.
"use strict";

const rounds = 80000;

let older = 271828;
let newer = 314159;
function random() {
  let next = older + newer;
  if (next >= 999983) next -= 999983;
  older = newer;
  newer = next;
  return next;
}

class Bucket {
  constructor(count) { this.count = count; }
  adding() { return new Bucket(this.count + 1); }
  below() { return 0; }
}
class Span {
  constructor(low, high) {
    this.low = low;
    this.high = high;
    this.count = low.count + high.count;
  }
  adding(sample, width) {
    const half = width / 2;
    if (sample < half) return new Span(this.low.adding(sample, half), this.high);
    return new Span(this.low, this.high.adding(sample - half, half));
  }
  below(sample, width) {
    const half = width / 2;
    if (sample < half) return this.low.below(sample, half);
    return this.low.count + this.high.below(sample - half, half);
  }
}

function record(samples, width) {
  let tree = new Bucket(0);
  for (let level = 0; level < 14; level++) tree = new Span(tree, tree);
  let history = null;
  for (let i = 0; i < samples; i++) {
    tree = tree.adding(random(), width);
    history = { tree, previous: history };
  }
  return history;
}

function query(history, width) {
  let checksum = 0;
  for (let version = history; version !== null; version = version.previous) {
    for (let i = 0; i < 2; i++) {
      checksum += version.tree.below(random(), width);
      if (checksum >= 999983) checksum -= 999983;
    }
  }
  return checksum;
}

console.log(query(record(rounds, 1048576), 1048576));
