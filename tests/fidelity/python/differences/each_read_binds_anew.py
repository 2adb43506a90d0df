class Bell:
    def ring(self) -> None:
        pass


bell = Bell()
first = bell.ring
second = bell.ring
print("one object" if first is second else "two objects")
