"""What the commands say on standard error."""

import sys
from collections.abc import Iterable


def warn(message: Exception | str) -> None:
    """One line, which leaves a progress bar whole."""
    from tqdm import tqdm

    if isinstance(message, OSError) and message.filename:
        message = f"{message.filename}: {message.strerror}"
    tqdm.write(f"spacy-disfluency: {' '.join(str(message).split())}", file=sys.stderr)


def report(outcomes: Iterable[Exception | None], total: int, progress: bool) -> int:
    """Give each file that fails one line, and return the exit status."""
    from tqdm import tqdm

    status = 0
    for error in tqdm(outcomes, total=total, unit="file", disable=None if progress else True):
        if error:
            warn(error)
            status = 1
    return status
