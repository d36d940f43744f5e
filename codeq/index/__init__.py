"""The index: what is stored about each file, how it is kept fresh, and lookups in it."""
