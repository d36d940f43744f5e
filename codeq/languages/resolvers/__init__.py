"""One module a toolchain, each with a `Resolver` class. None of them imports tree-sitter."""
