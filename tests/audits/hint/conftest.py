import huggingface_hub.constants
import pytest

from support.hint_fixtures import hint_run, server, study  # noqa: F401


@pytest.fixture(scope="module", autouse=True)
def _no_hub():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(huggingface_hub.constants, "HF_HUB_OFFLINE", True)
        yield
