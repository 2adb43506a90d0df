// Twin of formulas.lox.
"use strict";

const rounds = 150;

let older = 271828;
let newer = 314159;
function random() {
  let next = older + newer;
  if (next >= 999983) next -= 999983;
  older = newer;
  newer = next;
  return next;
}

class Constant {
  constructor(value) { this.value = value; }
  evaluate() { return this.value; }
}
class Across {
  evaluate(point) { return point.x; }
}
class Down {
  evaluate(point) { return point.y; }
}
class Magnitude {
  constructor(operand) { this.operand = operand; }
  evaluate(point) {
    const value = this.operand.evaluate(point);
    return value < 0 ? -value : value;
  }
}
class Binary {
  constructor(left, right) {
    this.left = left;
    this.right = right;
  }
}
class Sum extends Binary {
  evaluate(point) { return this.left.evaluate(point) + this.right.evaluate(point); }
}
class Difference extends Binary {
  evaluate(point) { return this.left.evaluate(point) - this.right.evaluate(point); }
}
class Product extends Binary {
  evaluate(point) { return this.left.evaluate(point) * this.right.evaluate(point); }
}
class Mean extends Binary {
  evaluate(point) { return (this.left.evaluate(point) + this.right.evaluate(point)) / 2; }
}
class Smaller extends Binary {
  evaluate(point) {
    const left = this.left.evaluate(point);
    const right = this.right.evaluate(point);
    return left < right ? left : right;
  }
}
class Choice {
  constructor(test, positive, otherwise) {
    this.test = test;
    this.positive = positive;
    this.otherwise = otherwise;
  }
  evaluate(point) {
    return this.test.evaluate(point) > 0 ? this.positive.evaluate(point) : this.otherwise.evaluate(point);
  }
}

function grow(depth) {
  const roll = random();
  if (depth === 0) {
    if (roll < 300000) return new Constant(roll / 150000 - 1);
    return roll < 650000 ? new Across() : new Down();
  }
  const below = depth - 1;
  if (roll < 120000) return new Magnitude(grow(below));
  if (roll < 280000) return new Sum(grow(below), grow(below));
  if (roll < 440000) return new Difference(grow(below), grow(below));
  if (roll < 600000) return new Product(grow(below), grow(below));
  if (roll < 740000) return new Mean(grow(below), grow(below));
  if (roll < 880000) return new Smaller(grow(below), grow(below));
  return new Choice(grow(below), grow(below), grow(below));
}

function countPositive(formula) {
  let count = 0;
  for (let row = 0; row < 32; row++) {
    for (let column = 0; column < 32; column++) {
      if (formula.evaluate({ x: column / 16 - 1, y: row / 16 - 1 }) > 0) count++;
    }
  }
  return count;
}

let checksum = 0;
for (let round = 0; round < rounds; round++) checksum += countPositive(grow(7));
console.log(checksum);
