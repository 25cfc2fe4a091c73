import pytest

from tests.euchre_qt.session.support import SessionFactory


@pytest.fixture
def sessions(tmp_path):
    factory = SessionFactory(tmp_path)
    yield factory
    factory.close()
