// Twin of routes.lox.
"use strict";

const rounds = 55;

let seed = 2024;
function random(limit) {
  seed = seed * 16807 % 2147483647;
  return seed % limit;
}

class Frontier {
  constructor() {
    this.costs = [];
    this.cells = [];
  }
  isEmpty() { return this.costs.length === 0; }
  add(cell, cost) {
    const { costs, cells } = this;
    let at = costs.length;
    costs.push(cost);
    cells.push(cell);
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (costs[parent] <= cost) break;
      costs[at] = costs[parent];
      cells[at] = cells[parent];
      at = parent;
    }
    costs[at] = cost;
    cells[at] = cell;
  }
  takeCheapest() {
    const { costs, cells } = this;
    const cheapest = cells[0];
    const cost = costs.pop();
    const cell = cells.pop();
    const size = costs.length;
    if (size === 0) return cheapest;
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && costs[child + 1] < costs[child]) child++;
      if (cost <= costs[child]) break;
      costs[at] = costs[child];
      cells[at] = cells[child];
      at = child;
    }
    costs[at] = cost;
    cells[at] = cell;
    return cheapest;
  }
}

function totalCost(effort, width, start) {
  const size = effort.length;
  const steps = [1, width, size - 1, size - width];
  const best = new Array(size).fill(1000000);
  best[start] = 0;
  const frontier = new Frontier();
  frontier.add(start, 0);
  let total = 0;
  while (!frontier.isEmpty()) {
    const cell = frontier.takeCheapest();
    total += best[cell];
    for (let i = 0; i < 4; i++) {
      const neighbour = (cell + steps[i]) % size;
      const cost = best[cell] + effort[neighbour];
      if (cost < best[neighbour]) {
        best[neighbour] = cost;
        frontier.add(neighbour, cost);
      }
    }
  }
  return total;
}

const effort = Array.from({ length: 150 * 150 }, () => 1 + random(20));
let checksum = 0;
for (let round = 0; round < rounds; round++) checksum += totalCost(effort, 150, random(effort.length));
console.log(checksum);
