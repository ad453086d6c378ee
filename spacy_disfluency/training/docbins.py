"""Make DocBins of many short Docs quick to read and write."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from unittest.mock import patch

import srsly.msgpack


@contextmanager
def quick_span_groups() -> Iterator[None]:
    """srsly scans all entry points for each span group that it packs, which takes most of a DocBin's time."""
    with ExitStack() as stack:
        for registry in (srsly.msgpack.msgpack_encoders, srsly.msgpack.msgpack_decoders):
            stack.enter_context(patch.object(registry, "get_all", cache(registry.get_all)))
        yield
