"""`python -m colosseum_survival` is the `colosseum` command."""

from colosseum_survival.cli import main

if __name__ == "__main__":
    main()
