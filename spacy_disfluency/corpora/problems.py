"""Collects the faults that readers find in a corpus."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple


class Problem(NamedTuple):
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class Problems:
    """Broken markup, each with its place. A reader notes it here and reads on."""

    def __init__(self) -> None:
        self._found: list[Problem] = []

    def add(self, file: str, line: int, message: str) -> None:
        self._found.append(Problem(file, line, message))

    def __iter__(self) -> Iterator[Problem]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)

    def counts(self) -> Counter[str]:
        """How often each kind of fault was found."""
        return Counter(problem.message for problem in self)

    def report(self) -> str:
        """A line for each fault, then a count of each kind. Empty if there were none."""
        totals = [f"{count} x {message}" for message, count in self.counts().most_common()]
        return "\n".join([*map(str, self), *totals])
