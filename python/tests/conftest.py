import pytest


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("PILLBOX_HOME", str(tmp_path / "home"))
