// Twin of page_cache.lox.
"use strict";

const rounds = 2000000;

let seed = 2024;
function random(limit) {
  seed = seed * 16807 % 2147483647;
  return seed % limit;
}

class Page {
  constructor(address) {
    this.address = address;
    this.uses = 0;
    this.newer = this;
    this.older = this;
  }
  unlink() {
    this.newer.older = this.older;
    this.older.newer = this.newer;
  }
  linkAfter(head) {
    this.older = head.older;
    this.newer = head;
    head.older.newer = this;
    head.older = this;
  }
}
class Cache {
  constructor(capacity) {
    this.free = capacity;
    this.pages = new Map();
    this.head = new Page(-1);
  }
  evict() {
    const oldest = this.head.newer;
    oldest.unlink();
    this.pages.delete(oldest.address);
  }
  fetch(address) {
    let page = this.pages.get(address);
    if (page !== undefined) {
      page.unlink();
    } else {
      if (this.free === 0) this.evict();
      else this.free--;
      page = new Page(address);
      this.pages.set(address, page);
    }
    page.linkAfter(this.head);
    page.uses++;
    return page;
  }
}

function replay(requests) {
  const cache = new Cache(3000);
  let checksum = 0;
  for (let i = 0; i < requests; i++) checksum += cache.fetch(random(1 + random(10000)) * 4096).uses;
  return checksum;
}

console.log(replay(rounds));
