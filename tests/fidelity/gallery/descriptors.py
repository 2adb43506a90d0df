from collections.abc import Callable
from typing import Any


class Positive:
    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, instance: object, owner: type) -> Any:
        if instance is None:
            return "a positive " + self.name
        print("reading " + self.name)
        return instance.__dict__[self.name]

    def __set__(self, instance: object, value: int) -> None:
        if value > 0:
            instance.__dict__[self.name] = value
        else:
            print("refused")


class Cached:
    def __init__(self, name: str, compute: Callable[[Any], int]) -> None:
        self.name = name
        self.compute = compute

    def __get__(self, instance: object, owner: type) -> Any:
        instance.__dict__[self.name] = self.compute(instance)
        return instance.__dict__[self.name]


class Maker:
    def __get__(self, instance: object, owner: type) -> Callable[[int], Any]:
        return lambda side: owner(side)


class Square:
    side: Any = Positive("side")
    area = Cached("area", lambda square: int(pow(square.side, 2)))
    make = Maker()

    def __init__(self, side: int) -> None:
        self.side = side


class Tile(Square):
    pass


tile = Tile.make(3)
print("a tile" if isinstance(tile, Tile) else "a square")
tile.side = -1
print(tile.side)

print(tile.area)
print(tile.area)
tile.area = 10
print(tile.area)

print(Square.side)
Square.side = "no descriptor"
print(tile.side)
