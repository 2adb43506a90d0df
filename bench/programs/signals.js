// Twin of signals.lox.
"use strict";

const rounds = 850000;

let older = 271828;
let newer = 314159;
function random() {
  let next = older + newer;
  if (next >= 999983) next -= 999983;
  older = newer;
  newer = next;
  return next;
}

function notify(link, value) {
  for (; link !== null; link = link.next) link.listener(value);
}

class Signal {
  constructor() {
    this.lasting = null;
    this.pending = null;
  }
  connect(listener) { this.lasting = { listener, next: this.lasting }; }
  once(listener) { this.pending = { listener, next: this.pending }; }
  emit(value) {
    const pending = this.pending;
    this.pending = null;
    notify(this.lasting, value);
    notify(pending, value);
  }
}
class Meter {
  constructor() { this.total = 0; }
  add(value) {
    this.total += value;
    if (this.total >= 999983) this.total -= 999983;
  }
}
class Thermostat {
  constructor(target, sensor) {
    this.target = target;
    this.sensor = sensor;
    this.heating = false;
    this.switched = new Signal();
    sensor.connect(this.sense.bind(this));
  }
  sense(reading) {
    if (!this.heating && reading < this.target) this.sensor.once(this.confirm.bind(this));
    else if (this.heating && reading > this.target) this.turn(false);
  }
  confirm(reading) {
    if (reading < this.target) this.turn(true);
  }
  turn(heating) {
    this.heating = heating;
    this.switched.emit(this.target);
  }
}

const sensor = new Signal();
const meter = new Meter();
sensor.connect(meter.add.bind(meter));
for (let target = 200000; target <= 800000; target += 150000) {
  new Thermostat(target, sensor).switched.connect(meter.add.bind(meter));
}
for (let round = 0; round < rounds; round++) sensor.emit(random());
console.log(meter.total);
