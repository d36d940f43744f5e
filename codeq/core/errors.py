"""The errors that codeq raises on purpose."""


class CodeqError(Exception):
    """A failure with a one-line message for the user and a stable `code` for programs."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


def usage_error(message: str) -> CodeqError:
    return CodeqError("usage", message)


def quoted(text: str, limit: int = 120) -> str:
    """A user's text, short enough to stand in a message."""
    return f"'{text}'" if len(text) <= limit else f"'{text[: limit - 1]}…'"
