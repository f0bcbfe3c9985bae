import errno
import hashlib
import io
import json
import os
import shutil
import socket
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from whychain.corpora.downloads import fetch
from whychain.errors import WhychainError

BODY = b"Rain wets the road.\n" * 500
MEMBERS = {"data/1/a.xml": b"<a/>", "data/2/b.xml": b"<b/>"}


class Handler(BaseHTTPRequestHandler):
    """Gives the server's answers in turn, and the last from then on: a status, a body, or a body and a false length."""

    def do_GET(self):
        server = self.server
        server.requests += 1
        answer = server.answers[min(server.requests, len(server.answers)) - 1]
        server.before_answer()
        if isinstance(answer, int):
            self.send_error(answer)
            return
        body, length = answer if isinstance(answer, tuple) else (answer, len(answer))
        self.send_response(200)
        self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


@pytest.fixture(autouse=True)
def direct_and_without_pauses(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("pooch.core.time.sleep", lambda seconds: None)


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.requests, server.before_answer = [BODY], 0, lambda: None
        server.url = f"http://127.0.0.1:{server.server_port}/file"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def pin(folder, url, **changes):
    entry = {"name": "rain", "format": "text", "file": "rain/all.txt", "url": url}
    entry |= {"bytes": len(BODY), "sha256": hashlib.sha256(BODY).hexdigest()} | changes
    (folder / "inputs").mkdir()
    (folder / "inputs/manifest.yaml").write_text(json.dumps([entry]))
    return folder / "inputs"


def pin_archive(folder, url):
    listing = "".join(f"{hashlib.sha256(body).hexdigest()}  {name}\n" for name, body in MEMBERS.items())
    digest = hashlib.sha256(listing.encode()).hexdigest()
    return pin(folder, url, file="corpus", members=["data/*/*.xml"], bytes=8, sha256=digest)


def archive(files, top="repository-commit"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as tar:
        for name, body in files.items():
            member = tarfile.TarInfo(f"{top}/{name}")
            member.size = len(body)
            tar.addfile(member, io.BytesIO(body))
    return buffer.getvalue()


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def cache():
    return Path(os.environ["WHYCHAIN_CACHE"])


def use_mirror(monkeypatch, folder, files):
    for name, body in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(body)
    monkeypatch.setenv("WHYCHAIN_MIRROR", str(folder))


def test_without_a_manifest_the_folder_is_constant_and_not_empty(tmp_path):
    fetch(tmp_path / "starter", tmp_path / "one")
    fetch(tmp_path / "custom", tmp_path / "two")
    assert contents(tmp_path / "one") == contents(tmp_path / "two") != {}


def test_a_file_is_downloaded_once_for_all_runs(tmp_path, server):
    inputs = pin(tmp_path, server.url)
    for name in ("one", "two"):
        fetch(inputs, tmp_path / name)
        assert (tmp_path / name / "rain/all.txt").read_bytes() == BODY
    assert server.requests == 1


def test_a_damaged_cached_copy_is_downloaded_again(tmp_path, server, capsys):
    inputs = pin(tmp_path, server.url)
    fetch(inputs, tmp_path / "out")
    (name,) = contents(cache())
    (cache() / name).write_bytes(BODY.upper())
    fetch(inputs, tmp_path / "out")
    assert (tmp_path / "out/rain/all.txt").read_bytes() == (cache() / name).read_bytes() == BODY
    assert "damaged" in capsys.readouterr().err


def test_passing_faults_are_retried(tmp_path, server):
    server.answers = [503, (BODY[:99], len(BODY)), b"Log in to this network", BODY]
    fetch(pin(tmp_path, server.url), tmp_path / "out")
    assert (tmp_path / "out/rain/all.txt").read_bytes() == BODY


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (404, "answered 404"),
        ((BODY[:99], len(BODY)), "cut short"),
        (BODY[:99], "expected 10,000 bytes.*found 99 bytes"),
        (BODY.upper(), f"found 10,000 bytes with SHA-256 {hashlib.sha256(BODY.upper()).hexdigest()}"),
    ],
    ids=["missing", "cut short", "too small", "wrong hash"],
)
def test_a_lasting_fault_gives_one_message_and_leaves_nothing(tmp_path, server, answer, message):
    server.answers = [answer]
    with pytest.raises(WhychainError, match=f"rain/all.txt could not be downloaded from {server.url}.*{message}"):
        fetch(pin(tmp_path, server.url), tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["inputs"]
    assert contents(cache()) == {}


def test_a_refused_connection_suggests_a_mirror_and_keeps_the_earlier_folder(tmp_path):
    fetch(tmp_path / "none", tmp_path / "out")
    before = contents(tmp_path / "out")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        inputs = pin(tmp_path, f"http://127.0.0.1:{deaf.getsockname()[1]}/file")
        with pytest.raises(WhychainError, match="connection failed.*WHYCHAIN_MIRROR"):
            fetch(inputs, tmp_path / "out")
    assert contents(tmp_path / "out") == before


def test_a_full_disk_is_named_and_leaves_nothing(tmp_path, server, monkeypatch):
    def fill(source, target):
        Path(target).write_bytes(Path(source).read_bytes()[:9])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copyfile", fill)
    with pytest.raises(WhychainError, match="No space left"):
        fetch(pin(tmp_path, server.url), tmp_path / "out")
    assert [path.name for path in tmp_path.iterdir()] == ["inputs"]


def test_two_runs_downloading_at_once_share_one_whole_copy(tmp_path, server):
    server.before_answer = threading.Barrier(2, timeout=20).wait
    inputs = pin(tmp_path, server.url)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda name: fetch(inputs, tmp_path / name), ["one", "two"]))
    assert (tmp_path / "one/rain/all.txt").read_bytes() == (tmp_path / "two/rain/all.txt").read_bytes() == BODY
    assert list(contents(cache()).values()) == [BODY]


def test_a_mirror_gives_the_same_folder_without_the_network(tmp_path, server, monkeypatch):
    inputs = pin(tmp_path, server.url)
    use_mirror(monkeypatch, tmp_path / "mirror", {"rain/all.txt": BODY})
    fetch(inputs, tmp_path / "mirrored")
    assert server.requests == 0
    monkeypatch.delenv("WHYCHAIN_MIRROR")
    fetch(inputs, tmp_path / "downloaded")
    assert contents(tmp_path / "mirrored") == contents(tmp_path / "downloaded")


@pytest.mark.parametrize(
    ("files", "message"), [({}, "missing from the mirror"), ({"rain/all.txt": BODY.upper()}, "not the pinned copy")]
)
def test_a_mirror_is_checked_too(tmp_path, server, monkeypatch, files, message):
    use_mirror(monkeypatch, tmp_path / "mirror", files)
    with pytest.raises(WhychainError, match=message):
        fetch(pin(tmp_path, server.url), tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("extra", [{}, {"README": b"hello", "old/data/1/a.xml": b"<old/>", "data/1/a.txt": b"a"}])
def test_an_archive_is_pinned_by_its_members_alone(tmp_path, server, extra):
    server.answers = [archive(MEMBERS)[:60], archive(extra | dict(reversed(MEMBERS.items())))]
    inputs = pin_archive(tmp_path, server.url)
    for name in ("downloaded", "cached"):
        fetch(inputs, tmp_path / name)
        assert contents(tmp_path / name / "corpus") == MEMBERS
    assert server.requests == 2


def test_a_mirror_holds_an_archive_as_a_folder(tmp_path, server, monkeypatch):
    use_mirror(monkeypatch, tmp_path / "mirror", {f"corpus/{name}": body for name, body in MEMBERS.items()})
    (tmp_path / "mirror/corpus/LICENSE").write_text("CC BY")
    fetch(pin_archive(tmp_path, server.url), tmp_path / "out")
    assert contents(tmp_path / "out/corpus") == MEMBERS


@pytest.mark.parametrize(
    "answer",
    [
        archive(MEMBERS | {"data/1/a.xml": b"<c/>"}),
        archive({"data/1/a.xml": b"<a/>"}),
        archive({"data/1/a.xml": b"<a/>", "data/3/b.xml": b"<b/>"}),
        b"<html>",
    ],
    ids=["changed", "missing", "moved", "no archive"],
)
def test_an_archive_with_other_members_is_refused(tmp_path, server, answer):
    server.answers = [answer]
    with pytest.raises(WhychainError, match="cut short or has changed"):
        fetch(pin_archive(tmp_path, server.url), tmp_path / "out")
    assert not (tmp_path / "out").exists()
    assert contents(cache()) == {}


def test_eventstoryline_has_its_published_documents(tmp_path, mirror, monkeypatch):
    monkeypatch.setenv("WHYCHAIN_MIRROR", str(mirror))
    fetch(Path(__file__).parents[2] / "data/inputs/esl/eci", tmp_path / "out")
    corpus = tmp_path / "out/eventstoryline"
    assert len(list((corpus / "annotated_data").rglob("*.xml"))) == 258
    assert len(list((corpus / "evaluation_format").rglob("*.tab"))) == 258 - 5
