// Twin of autocomplete.lox.
"use strict";

const rounds = 60;

let seed = 2024;
function random(limit) {
  seed = seed * 16807 % 2147483647;
  return seed % limit;
}

function invent(count) {
  const syllables = ["ka", "lo", "mi", "ren", "tu", "sha", "vo", "nel", "pi", "dra", "su", "em"];
  return Array.from({ length: count }, () => {
    let term = "";
    for (let left = 1 + random(4); left > 0; left--) term += syllables[random(12)];
    return term;
  });
}

function compose(vocabulary, length) {
  return Array.from({ length }, () => vocabulary[random(1 + random(1 + random(vocabulary.length)))]);
}

class Predictor {
  constructor() {
    this.followers = new Map();
    this.favourites = new Map();
  }
  guess(previous) { return this.favourites.get(previous); }
  learn(previous, term) {
    let counts = this.followers.get(previous);
    if (counts === undefined) {
      counts = new Map();
      this.followers.set(previous, counts);
    }
    const count = (counts.get(term) ?? 0) + 1;
    counts.set(term, count);
    const favourite = this.favourites.get(previous);
    if (favourite === undefined || count > counts.get(favourite)) this.favourites.set(previous, term);
  }
}

function score(text, start) {
  const predictor = new Predictor();
  let letters = 0;
  for (let i = start + 1; i < text.length; i++) {
    const previous = text[i - 1];
    const term = text[i];
    if (predictor.guess(previous) === term) letters += term.length;
    predictor.learn(previous, term);
  }
  return letters;
}

const text = compose(invent(600), 100000);
let checksum = 0;
for (let round = 0; round < rounds; round++) checksum += score(text, round * 100);
console.log(checksum);
