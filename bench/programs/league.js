// Twin of league.lox.
"use strict";

const rounds = 350;

let seed = 2024;
function random(limit) {
  seed = seed * 16807 % 2147483647;
  return seed % limit;
}

class Player {
  constructor(number, skill) {
    this.number = number;
    this.skill = skill;
    this.points = 0;
    this.margin = 0;
  }
  beat(loser, margin) {
    this.points += 3;
    this.margin += margin;
    loser.margin -= margin;
  }
}

function sorted(items, from, to, before) {
  if (to - from === 1) return [items[from]];
  const middle = (from + to) >> 1;
  const left = sorted(items, from, middle, before);
  const right = sorted(items, middle, to, before);
  const merged = [];
  let i = 0;
  let j = 0;
  while (i < left.length || j < right.length) {
    if (i === left.length || j < right.length && before(right[j], left[i])) merged.push(right[j++]);
    else merged.push(left[i++]);
  }
  return merged;
}

function playRound(players) {
  for (let i = 0; i < players.length; i += 2) {
    const home = players[i];
    const away = players[i + 1];
    const lead = random(home.skill) - random(away.skill);
    if (lead >= 0) home.beat(away, lead);
    else away.beat(home, -lead);
  }
  return sorted(players, 0, players.length, (a, b) => a.points !== b.points ? a.points > b.points : a.margin > b.margin);
}

let players = Array.from({ length: 3000 }, (_, i) => new Player(i, 50 + random(50)));
for (let round = 0; round < rounds; round++) players = playRound(players);
console.log(players.reduce((checksum, player) => (checksum * 31 + player.number) % 999983, 0));
