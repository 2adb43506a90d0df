// Runs each file that is named, and says how it ended. See batches.py.
"use strict";

const fs = require("fs");
const vm = require("vm");

for (const path of process.argv.slice(2)) {
  let ending = "REFUSED";
  try {
    // Node.js wraps a file in a function too.
    const program = vm.compileFunction(fs.readFileSync(path, "utf8"), ["require"]);
    ending = "FAILED";
    program(require);
    console.log("@@ FINISHED");
  } catch (error) {
    console.log("@@", ending, String(error).split("\n")[0]);
  }
}
