colour = "global"


def main() -> None:
    def show() -> str:
        return colour

    colour = "local"
    print(show())


main()
