const door = { open(key) { return `old ${key}`; } };
function refit() {
  door.open = (key) => `new ${key}`;
  return "lock";
}
console.log(door.open(refit()));
