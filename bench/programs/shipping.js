// Twin of shipping.lox.
"use strict";

const rounds = 900;

let older = 271828;
let newer = 314159;
function random() {
  let next = older + newer;
  if (next >= 999983) next -= 999983;
  older = newer;
  newer = next;
  return next;
}

class Parcel {
  constructor(weight, next) {
    this.weight = weight;
    this.next = next;
  }
  cost(distance) { return 300 + this.weight * distance; }
  days(distance) { return distance > 12 ? 6 : 4; }
}
class Tracked extends Parcel {
  constructor(weight, next) {
    super(weight, next);
    this.scans = 3;
  }
  cost(distance) { return super.cost(distance) + this.scans * 15; }
}
class Insured extends Tracked {
  constructor(weight, next) {
    super(weight, next);
    this.cover = weight * 40;
  }
  cost(distance) { return super.cost(distance) + this.cover; }
  days(distance) { return super.days(distance) + 1; }
}
class Express extends Insured {
  constructor(weight, next) {
    super(weight, next);
    this.surcharge = 2;
  }
  cost(distance) { return super.cost(distance) * this.surcharge; }
  days(distance) { return super.days(distance) - 3; }
}
class Overseas extends Express {
  constructor(weight, next) {
    super(weight, next);
    this.duty = 120 + weight;
  }
  cost(distance) { return super.cost(distance + 30) + this.duty; }
  days(distance) { return super.days(distance + 30) + 2; }
}

function loadVan() {
  let parcels = null;
  for (let weight = 1; weight <= 200; weight++) {
    const roll = random();
    if (roll < 200000) parcels = new Insured(weight, parcels);
    else if (roll < 500000) parcels = new Express(weight, parcels);
    else parcels = new Overseas(weight, parcels);
  }
  return parcels;
}

function quote(parcels, checksum) {
  for (let distance = 1; distance <= 20; distance++) {
    for (let parcel = parcels; parcel !== null; parcel = parcel.next) {
      checksum += parcel.cost(distance) + parcel.days(distance);
      if (checksum >= 999983) checksum -= 999983;
    }
  }
  return checksum;
}

let checksum = 0;
for (let round = 0; round < rounds; round++) checksum = quote(loadVan(), checksum);
console.log(checksum);
