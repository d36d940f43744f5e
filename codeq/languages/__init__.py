"""What each language looks like: detection, parsing and import resolution."""
