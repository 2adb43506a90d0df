const colour = "outer";
{
  const show = () => colour;
  const colour = "inner";
  console.log(show());
}
console.log(colour);
