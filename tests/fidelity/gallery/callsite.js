"use strict";

class Person {
  constructor(name) { this.name = name; }
  greet() { return "I am " + this.name; }
}

const jane = new Person("Jane");
const bill = new Person("Bill");
bill.greet = jane.greet;
console.log(bill.greet());
