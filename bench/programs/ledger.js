// Twin of ledger.lox.
"use strict";

const rounds = 360;

let older = 271828;
let newer = 314159;
function random() {
  let next = older + newer;
  if (next >= 999983) next -= 999983;
  older = newer;
  newer = next;
  return next;
}

class Account {
  constructor(next) {
    this.balance = 0;
    this.latest = null;
    this.next = next;
  }
  record(transfer, change) {
    this.balance += change;
    this.latest = { transfer, balance: this.balance, earlier: this.latest };
  }
  pay(payee, amount, day) {
    const transfer = { day, amount, payer: this, payee };
    this.record(transfer, -amount);
    payee.record(transfer, amount);
  }
  overdrawnPayments(since) {
    let count = 0;
    for (let entry = this.latest; entry !== null && entry.transfer.day >= since; entry = entry.earlier) {
      if (entry.balance < 0 && entry.transfer.payer === this) count++;
    }
    return count;
  }
}

function trade(accounts, day) {
  let payee = accounts;
  for (let payer = accounts; payer !== null; payer = payer.next) {
    for (let roll = random(); roll > 0; roll -= 250000) payee = payee.next ?? accounts;
    payer.pay(payee, random(), day);
  }
}

function audit(accounts, since) {
  let count = 0;
  for (let account = accounts; account !== null; account = account.next) count += account.overdrawnPayments(since);
  return count;
}

let accounts = null;
for (let i = 0; i < 1000; i++) accounts = new Account(accounts);
let checksum = 0;
for (let day = 0; day < rounds; day++) {
  trade(accounts, day);
  checksum += audit(accounts, day - 2);
}
console.log(checksum + audit(accounts, 0));
