class Bell:
    def ring(self) -> None:
        pass


bell = Bell()
print("equal" if bell.ring == bell.ring else "unequal")
