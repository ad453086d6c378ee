"""The one error that a bad file raises."""


class TranscriptError(ValueError):
    """Says in one line which file cannot be cleaned, where, and why."""

    def __init__(self, cause: str, line: int | None = None, file: str | None = None) -> None:
        super().__init__(cause, line, file)
        self.cause, self.line, self.file = cause, line, file

    def __str__(self) -> str:
        parts = (self.file, self.line and f"line {self.line}", self.cause)
        return " ".join(": ".join(part for part in parts if part).splitlines())
