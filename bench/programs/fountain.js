// Twin of fountain.lox.
"use strict";

const rounds = 2500;

let older = 271828;
let newer = 314159;
function random() {
  let next = older + newer;
  if (next >= 999983) next -= 999983;
  older = newer;
  newer = next;
  return next;
}

class Vector {
  constructor(x, y, z) {
    this.x = x;
    this.y = y;
    this.z = z;
  }
  plus(other) { return new Vector(this.x + other.x, this.y + other.y, this.z + other.z); }
  minus(other) { return new Vector(this.x - other.x, this.y - other.y, this.z - other.z); }
  times(factor) { return new Vector(this.x * factor, this.y * factor, this.z * factor); }
  dot(other) { return this.x * other.x + this.y * other.y + this.z * other.z; }
}
class Drop {
  constructor(next) {
    this.next = next;
    this.launch();
  }
  launch() {
    this.position = new Vector(0, 0, 0);
    this.velocity = new Vector(random() / 250000 - 2, 6 + random() / 200000, random() / 250000 - 2);
  }
  advance(gravity, wind, time) {
    const airflow = wind.minus(this.velocity);
    const force = gravity.plus(airflow.times(0.002 * airflow.dot(airflow)));
    this.velocity = this.velocity.plus(force.times(time));
    this.position = this.position.plus(this.velocity.times(time));
  }
}

function simulate(drops, frames) {
  const gravity = new Vector(0, -9.81, 0);
  const wind = new Vector(1.5, 0, -0.5);
  let inBasin = 0;
  for (let frame = 0; frame < frames; frame++) {
    for (let drop = drops; drop !== null; drop = drop.next) {
      drop.advance(gravity, wind, 0.02);
      if (drop.position.y < 0) {
        if (drop.position.dot(drop.position) < 6) inBasin++;
        drop.launch();
      }
    }
  }
  return inBasin;
}

let drops = null;
for (let i = 0; i < 300; i++) drops = new Drop(drops);
console.log(simulate(drops, rounds));
