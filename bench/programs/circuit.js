// Twin of circuit.lox.
"use strict";

const rounds = 9000;

let seed = 2024;
function random(limit) {
  seed = seed * 16807 % 2147483647;
  return seed % limit;
}

class Gate {
  constructor(a, b) {
    this.a = a;
    this.b = b;
    this.high = false;
    this.toggles = 0;
  }
  settle() {
    const high = this.output();
    if (high !== this.high) {
      this.high = high;
      this.toggles++;
    }
  }
}
class Nand extends Gate {
  output() { return !(this.a.high && this.b.high); }
}
class Nor extends Gate {
  output() { return !(this.a.high || this.b.high); }
}
class Xor extends Gate {
  output() { return this.a.high !== this.b.high; }
}
class Latch extends Gate {
  output() { return this.a.high ? this.b.high : this.high; }
}

function simulate(cycles) {
  const kinds = [Nand, Nor, Xor, Latch];
  const wires = [];
  for (let i = 0; i < 16; i++) wires.push(new Gate(null, null));
  const gates = [];
  for (let i = 0; i < 1000; i++) {
    const Kind = kinds[random(4)];
    const gate = new Kind(wires[random(wires.length)], wires[random(wires.length)]);
    gates.push(gate);
    wires.push(gate);
  }
  for (let cycle = 0; cycle < cycles; cycle++) {
    for (let i = 0; i < 16; i++) wires[i].high = random(2) === 1;
    for (let i = 0; i < gates.length; i++) gates[i].settle();
  }
  return gates.reduce((toggles, gate) => toggles + gate.toggles, 0);
}

console.log(simulate(rounds));
