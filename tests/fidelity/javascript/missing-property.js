const empty = {};
console.log(empty.size);
