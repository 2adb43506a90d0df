function main() {
  console.log(answer());
  function answer() { return 42; }
}
main();
