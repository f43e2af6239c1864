import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cardengine import CardError
from cardwidgets.classroom.board import board_view
from cardwidgets.classroom.room import Room
from cardwidgets.classroom.store import SCHEMA_VERSION, Store
from cardwidgets.cli import main
from cardwidgets.languages import render
from tests.support.classroom import Learner, Teacher, board_alone, taken
from tests.support.damage import read_or_refuse

SAMPLE = Path(__file__).parents[1] / "samples" / "class.sqlite"


@pytest.fixture
def file(tmp_path):
    return Path(shutil.copy(SAMPLE, tmp_path))


def opened(file):
    with closing(Store(file)) as store:
        return render(board_view(Room(store), [], {"names": "1"}))


def run_sql(file, statement):
    with closing(sqlite3.connect(file)) as database, database:
        return database.execute(statement).fetchone()


def test_the_sample_still_opens(file):
    view = opened(file)
    assert [entry["label"] for entry in view["entries"]] == ["Ana", "Otters"]
    assert (view["paused"], view["seed"], view["sent"]["step"]) == (True, "7", "flip")
    assert (view["pool"]["of"], view["pool"]["exact"]) == (100, "1/17 ≈ 5.88%")
    assert run_sql(file, "PRAGMA journal_mode") == ("wal",)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda file: run_sql(file, f"PRAGMA user_version = {SCHEMA_VERSION + 1}"), "newer version"),
        (lambda file: run_sql(file, "PRAGMA application_id = 0"), "not a class file"),
        (lambda file: run_sql(file, "UPDATE entries SET data = '{'"), "damaged"),
        (lambda file: run_sql(file, "DROP TABLE entries"), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:6000]), "damaged"),
        (lambda file: file.write_text("Dear parents, " * 20), "not a class file"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_left_as_it_is(file, harm, cause):
    harm(file)
    before = file.read_bytes()
    with pytest.raises(CardError, match=cause):
        opened(file)
    assert file.read_bytes() == before
    assert list(file.parent.iterdir()) == [file]


def test_damage_is_read_or_refused(file):
    sound = SAMPLE.read_bytes()
    used = [at for at, byte in enumerate(sound) if byte]

    def with_byte_changed(at):
        file.write_bytes(sound[:at] + bytes([sound[at] ^ 1 << at % 8]) + sound[at + 1 :])
        return opened(file)

    read_or_refuse(with_byte_changed, used[::41])


def test_a_file_in_use_is_neither_shared_nor_deleted(room, capsys):
    with pytest.raises(CardError, match="in use"):
        Store(room.store.file)
    assert main(["board", "--delete", "--class-file", str(room.store.file)]) == 2
    assert "in use" in capsys.readouterr().err


def test_the_command_deletes_the_class_file_and_no_other(file):
    letter = file.with_name("letter.txt")
    letter.write_text("Dear parents, " * 20)
    assert main(["board", "--delete", "--class-file", str(letter)]) == 2
    assert main(["board", "--delete", "--class-file", str(file)]) == 0
    assert list(file.parent.iterdir()) == [letter]


def test_the_button_deletes_earlier_classes_too(room):
    room.sync("a", {"nickname": "Zebedee"})
    room.new_class()
    assert len(room.store.classes()) == 2
    room.delete_everything()
    assert list(room.store.classes()) == [room.id]
    room.store.close()
    assert not any(b"Zebedee" in each.read_bytes() for each in room.store.file.parent.iterdir())


def test_an_acknowledged_result_survives_a_kill(tmp_path):
    file = tmp_path / "class.sqlite"
    with board_alone(file) as server:
        learner = Learner(Teacher(server.url).base, "Ana")
        learner.sync(taken(1))
        learner.tally("Otters", {"tie": 3, "no tie": 47})
        server.process.kill()
        server.process.wait()
    on_disk = b"".join(each.read_bytes() for each in tmp_path.iterdir())
    assert learner.identity["token"].encode() not in on_disk
    assert b"127.0.0.1" not in on_disk
    view = opened(file)
    assert [(entry["label"], entry["done"]) for entry in view["entries"]] == [("Ana", 3), ("Otters", 0)]
