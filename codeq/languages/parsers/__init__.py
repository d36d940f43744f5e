"""One module a language, each with `parse(text, path) -> Facts`. Only workers import these."""
