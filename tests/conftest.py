import os
from importlib.util import find_spec

import pytest
import spacy
import torch
from hypothesis import settings

torch.set_num_threads(1)  # The tests' tensors are tiny, and on a busy machine more threads only wait.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def require(package):
    """Skip without an optional package, except in CI, which installs them all."""
    if find_spec(package) is None and not os.environ.get("SPACY_DISFLUENCY_TEST_ALL"):
        pytest.skip(f"needs {package}")


@pytest.fixture(scope="session")
def nlp():
    """The default pipeline. Tests must not change it."""
    pipeline = spacy.blank("en")
    pipeline.add_pipe("disfluency")
    return pipeline


@pytest.fixture
def tagger():
    require("en_core_web_sm")
    return spacy.load("en_core_web_sm", enable=["tok2vec", "tagger"])


@pytest.fixture
def transformers():
    require("spacy_transformers")


@pytest.fixture
def segmenter():
    require("zh_core_web_sm")
    return spacy.load("zh_core_web_sm", enable=["tok2vec", "tagger"])
