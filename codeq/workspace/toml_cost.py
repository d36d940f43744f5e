"""Tells TOML that `tomllib` would take minutes and gigabytes to read."""

_MAX_COST = 2000**2


def is_costly_toml(text: str) -> bool:
    """A dotted key costs the square of its length, and a table's name costs once for each key."""
    lines = text.split("\n")
    longest_name = max((line.count(".") for line in lines if line.lstrip()[:1] == "["), default=0)
    return sum(line.count(".") ** 2 + longest_name for line in lines) > _MAX_COST
