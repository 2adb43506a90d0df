// Twin of streams.lox.
"use strict";

const rounds = 150000;

function wave(level, step) {
  return () => {
    level += step;
    if (level >= 1009) level -= 1009;
    return level;
  };
}

function mapped(source, change) { return () => change(source()); }

function filtered(source, keep) {
  return () => {
    let value = source();
    while (!keep(value)) value = source();
    return value;
  };
}

function zipped(first, second, combine) { return () => combine(first(), second()); }

function differences(source) {
  let last = 0;
  return () => {
    const previous = last;
    last = source();
    return last - previous;
  };
}

function fold(source, count, total, combine) {
  for (let i = 0; i < count; i++) total = combine(total, source());
  return total;
}

function add(a, b) { return a + b; }

function measure(gain, threshold) {
  const amplify = (value) => value * gain;
  const isLoud = (value) => value > threshold;
  let peaks = 0;
  const accumulate = (total, value) => {
    if (value < 0) return total - value;
    peaks++;
    return total + value;
  };
  const signal = mapped(filtered(wave(threshold, 397), isLoud), amplify);
  const total = fold(differences(zipped(signal, wave(gain, 211), add)), 24, 0, accumulate);
  return total + peaks;
}

let checksum = 0;
const gains = wave(0, 5);
const thresholds = wave(0, 37);
for (let round = 0; round < rounds; round++) {
  checksum += measure(gains() > 500 ? 3 : 2, thresholds() / 2);
  if (checksum >= 499979) checksum -= 499979;
}
console.log(checksum * 2);
