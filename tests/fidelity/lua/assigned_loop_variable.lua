for i = 1, 3 do
  i = i * 2
  print(i)
end
