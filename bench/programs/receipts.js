// Twin of receipts.lox.
"use strict";

const rounds = 70000;

let seed = 2024;
function random(limit) {
  seed = seed * 16807 % 2147483647;
  return seed % limit;
}

const goods = ["tea", "rye bread", "olive oil", "eggs", "tomatoes", "soap", "dark chocolate", "rice"];

function padLeft(text, width) {
  while (text.length < width) text = " " + text;
  return text;
}

function padRight(text, width) {
  while (text.length < width) text += ".";
  return text;
}

function money(cents) {
  const fraction = cents % 100;
  return Math.floor(cents / 100) + (fraction < 10 ? ".0" : ".") + fraction;
}

function receipt(number) {
  const lines = [`Receipt ${number}`];
  let total = 0;
  for (let items = 3 + random(8); items > 0; items--) {
    const quantity = 1 + random(12);
    const price = quantity * (20 + random(900));
    total += price;
    lines.push(padRight(`${quantity} x ${goods[random(8)]}`, 20) + padLeft(money(price), 8));
  }
  lines.push(padRight("Total", 20) + padLeft(money(total), 8));
  return lines.join("\n");
}

let checksum = 0;
for (let round = 0; round < rounds; round++) {
  const text = receipt(round);
  checksum = (checksum * 31 + text.length + text.charCodeAt(random(text.length))) % 999983;
}
console.log(checksum);
