"""What one cell of a table can mean."""

SPELLINGS = [("0", "1"), ("false", "true"), ("no", "yes"), ("f", "t"), ("n", "y")]
IS_ON = {word: bool(on) for pair in SPELLINGS for on, word in enumerate(pair)}
