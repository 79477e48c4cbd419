"""From a text to a tree. `notations` guesses how it is written, and `check` holds the guess to the text."""
