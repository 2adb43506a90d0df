// Twin of epidemic.lox.
"use strict";

const rounds = 2000;

function stepsOverCapacity(contact, recovery, waning) {
  let susceptible = 0.999;
  let infected = 0.001;
  const step = 0.05;
  const half = step / 2;
  let overloaded = 0;
  for (let i = 0; i < 8000; i++) {
    let caught = contact * susceptible * infected;
    const midSusceptible = susceptible + half * (waning * (1 - susceptible - infected) - caught);
    const midInfected = infected + half * (caught - recovery * infected);
    caught = contact * midSusceptible * midInfected;
    susceptible += step * (waning * (1 - midSusceptible - midInfected) - caught);
    infected += step * (caught - recovery * midInfected);
    if (infected > 0.15) overloaded++;
  }
  return overloaded;
}

let checksum = 0;
for (let round = 0; round < rounds; round++) {
  checksum += stepsOverCapacity(0.15 + 0.5 * round / rounds, 0.1, 0.005);
  if (checksum >= 999983) checksum -= 999983;
}
console.log(checksum);
