"use strict";

const account = {
  balance: 10,
  deposit(amount) { this.balance = this.balance + amount; },
};
const handler = {
  get(target, name) {
    console.log("get " + name);
    return Reflect.get(target, name);
  },
  set(target, name, value) {
    console.log("set " + name);
    return value >= 0 && Reflect.set(target, name, value);
  },
};
const watched = new Proxy(account, handler);

watched.deposit(5);
try {
  watched.balance = -1;
} catch (error) {
  console.log("refused");
}

handler.get = undefined;
console.log(watched.balance);

const fallback = new Proxy({}, {
  get(target, name, receiver) { return receiver.owner + " has no " + name; },
});
const settings = { __proto__: fallback, owner: "Ada" };
console.log(settings.theme);
settings.theme = "dark";
console.log(settings.theme);

function add(a, b) { return a + b; }
const doubled = new Proxy(add, {
  apply(target, thisArg, args) { return 2 * Reflect.apply(target, thisArg, args); },
});
console.log(doubled(1, 2));
console.log(new Proxy(doubled, {})(3, 4));

const tools = new Proxy({ add, doubled }, {});
console.log(tools.add(1, 2));
console.log(tools.doubled(1, 2));
