import pytest

from cardwidgets.classroom.room import Room
from cardwidgets.classroom.store import Store


@pytest.fixture
def room(tmp_path):
    store = Store(tmp_path / "class.sqlite")
    yield Room(store)
    store.close()
