// Twin of settings.lox.
"use strict";

const rounds = 100;

let seed = 2024;
function random(limit) {
  seed = seed * 16807 % 2147483647;
  return seed % limit;
}

function writeSettings(count) {
  const names = ["width", "timeout", "retries", "colour", "path", "verbose", "cache_size", "owner"];
  const lines = [];
  for (let i = 0; i < count; i++) {
    const name = names[random(8)];
    const form = random(4);
    if (form === 0) lines.push(`${name} = ${random(100000)}`);
    else if (form === 1) lines.push(`${name} = '${names[random(8)]} of the ${name}'`);
    else if (form === 2) lines.push(`${name} = [${random(100)}, ${random(100)}, true]`);
    else lines.push(`; the ${name} is left as it was`);
  }
  return lines.join("\n") + "\n";
}

function isDigit(code) { return code >= 48 && code <= 57; }
function isLetter(code) { return code >= 97 && code <= 122 || code === 95; }

class Scanner {
  constructor(text) {
    this.text = text;
    this.at = 0;
  }
  skipWhile(test) {
    while (test(this.text.charCodeAt(this.at))) this.at++;
  }
  skipPast(last) {
    while (this.text[this.at] !== last) this.at++;
    this.at++;
  }
  token(kind, start) { return { kind, text: this.text.slice(start, this.at) }; }
  scan() {
    while (this.at < this.text.length) {
      const start = this.at++;
      const first = this.text[start];
      if (first === " " || first === "\n") continue;
      if (first === ";") {
        this.skipPast("\n");
      } else if (first === "'") {
        this.skipPast("'");
        return this.token("text", start);
      } else if (isDigit(first.charCodeAt(0))) {
        this.skipWhile(isDigit);
        return this.token("number", start);
      } else if (isLetter(first.charCodeAt(0))) {
        this.skipWhile(isLetter);
        return this.token("name", start);
      } else {
        return this.token("mark", start);
      }
    }
    return null;
  }
}

function digest(text) {
  const scanner = new Scanner(text);
  let total = 0;
  for (let token = scanner.scan(); token !== null; token = scanner.scan()) {
    if (token.kind === "number") total += Number(token.text);
    else if (token.text === "true") total += 1;
    else total += token.text.length;
  }
  return total;
}

const text = writeSettings(5000);
let checksum = 0;
for (let round = 0; round < rounds; round++) checksum = (checksum + digest(text)) % 999983;
console.log(checksum);
