"""`colosseum ugi`"""

EXAMPLE = "colosseum ugi < commands.txt"


def run() -> None:
    """Run the engine on standard input and output, in the Universal Game Interface."""
    from colosseum_survival.ugi import main

    main()
