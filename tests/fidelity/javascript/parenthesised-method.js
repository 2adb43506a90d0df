const ann = { name: "Ann", sign() { return this.name; } };
console.log((ann.sign)());
