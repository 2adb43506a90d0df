// Twin of bookings.lox.
"use strict";

const rounds = 4500;

let seed = 2024;
function random(limit) {
  seed = seed * 16807 % 2147483647;
  return seed % limit;
}

function gaps(room) {
  return {
    meeting: room.first,
    hasNext() { return this.meeting.next !== null; },
    advance() {
      const before = this.meeting;
      this.meeting = before.next;
      return { after: before, start: before.finish, finish: before.next.start };
    },
  };
}

function fit(gap, request) {
  const start = Math.max(gap.start, request.earliest);
  if (start + request.minutes > gap.finish) return { fits: false, start: 0 };
  return { fits: true, start };
}

function book(rooms, request) {
  for (let i = 0; i < rooms.length; i++) {
    if (rooms[i].seats < request.people) continue;
    const cursor = gaps(rooms[i]);
    while (cursor.hasNext()) {
      const gap = cursor.advance();
      const offer = fit(gap, request);
      if (offer.fits) {
        gap.after.next = { start: offer.start, finish: offer.start + request.minutes, next: gap.after.next };
        return offer.start + i;
      }
    }
  }
  return 0;
}

function planDay() {
  const rooms = [];
  for (let seats = 4; seats <= 16; seats += 4) {
    const evening = { start: 1200, finish: 1440, next: null };
    rooms.push({ seats, first: { start: 0, finish: 420, next: evening } });
  }
  let total = 0;
  for (let i = 0; i < 60; i++) {
    total += book(rooms, { people: 2 + random(12), earliest: 420 + random(600), minutes: 15 + random(45) });
  }
  return total;
}

let checksum = 0;
for (let round = 0; round < rounds; round++) checksum += planDay();
console.log(checksum);
