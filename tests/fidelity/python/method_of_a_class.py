class Bell:
    def ring(self) -> str:
        return "ding"


ring = Bell.ring
print(ring(Bell()))
