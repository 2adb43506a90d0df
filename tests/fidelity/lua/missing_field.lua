local empty = {}
print(empty.size)
