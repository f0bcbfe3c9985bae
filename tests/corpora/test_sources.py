import csv
from pathlib import Path

import pytest

from whychain.corpora.sources import Source, list_sources, read_manifest
from whychain.errors import WhychainError

INPUTS = Path(__file__).parents[2] / "data" / "inputs"
ENTRY = f"""\
- name: fables
  format: text
  role: train
  file: fables/all.txt
  url: http://127.0.0.1/all.txt
  bytes: 4
  sha256: {"a" * 64}
"""


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("text")


def test_pinned_files_come_first_then_own_files_by_name(tmp_path):
    inputs, downloads = tmp_path / "inputs", tmp_path / "downloads"
    write(inputs, "z.txt", "notes/b.csv", "a.pdf")
    write(downloads, "fables/all.txt")
    (inputs / "manifest.yaml").write_text(ENTRY)
    assert list_sources(inputs, downloads) == [
        Source("fables", downloads / "fables/all.txt", "text", "train"),
        *(Source(name, inputs / name) for name in ("a.pdf", "notes/b.csv", "z.txt")),
    ]


def test_litter_is_not_data(tmp_path):
    write(tmp_path, "a.txt", "a.txt~", "README.md", ".DS_Store", "._a.txt", "Thumbs.db", "~$pairs.xlsx")
    write(tmp_path, "__MACOSX/a.txt", ".ipynb_checkpoints/a.txt")
    assert [source.name for source in list_sources(tmp_path, tmp_path)] == ["a.txt"]


def test_linked_folders_are_followed_and_broken_links_refused(tmp_path):
    write(tmp_path, "disk/a.txt", "inputs/README.md")
    (tmp_path / "inputs/big").symlink_to(tmp_path / "disk")
    assert [source.name for source in list_sources(tmp_path / "inputs", tmp_path)] == ["big/a.txt"]
    (tmp_path / "disk").rename(tmp_path / "unmounted")
    with pytest.raises(WhychainError, match="big is a link to .*disk, which is missing"):
        list_sources(tmp_path / "inputs", tmp_path)


def test_a_folder_without_data_is_an_error(tmp_path):
    with pytest.raises(WhychainError, match="absent is not a folder"):
        list_sources(tmp_path / "absent", tmp_path)
    write(tmp_path, "README.md")
    with pytest.raises(WhychainError, match="holds no data"):
        list_sources(tmp_path, tmp_path)


def test_a_download_that_was_not_fetched_is_named(tmp_path):
    (tmp_path / "manifest.yaml").write_text(ENTRY)
    with pytest.raises(WhychainError, match="all.txt is missing. Run `dvc repro`"):
        list_sources(tmp_path, tmp_path / "downloads")


@pytest.mark.parametrize(
    ("manifest", "message"),
    [
        (ENTRY.replace("  bytes: 4\n", ""), 'entry 1, "bytes": Field required'),
        (ENTRY.replace("a" * 64, "abc"), 'entry 1, "sha256"'),
        (ENTRY.replace("train", "trian"), "entry 1, \"role\".*'train'"),
        (ENTRY.replace("fables/", "../"), 'entry 1, "file".*relative path'),
        (ENTRY + ENTRY, "entry 2: .* is listed twice"),
        ("- name: [", "not valid YAML"),
        ("", "valid list"),
    ],
)
def test_a_faulty_manifest_names_its_entry_and_key(tmp_path, manifest, message):
    (tmp_path / "manifest.yaml").write_text(manifest)
    with pytest.raises(WhychainError, match=message):
        read_manifest(tmp_path)


def test_nothing_that_is_scored_is_public_knowledge():
    files = [entry.file for entry in read_manifest(INPUTS / "public/knowledge")]
    assert "ecare/train.jsonl" in files
    assert not [file for file in files if any(part in file for part in ("copa", "ecare/dev", "news", "omcs_test"))]


def test_manifests_agree_with_the_mirrors_list(mirror):
    with (mirror / "files.tsv").open(encoding="utf-8") as file:
        listed = {row["file"]: row for row in csv.DictReader(file, delimiter="\t")}
    folders = [path.parent for path in INPUTS.rglob("manifest.yaml") if "custom" not in path.relative_to(INPUTS).parts]
    for entry in (entry for folder in folders for entry in read_manifest(folder) if not entry.members):
        row = listed[entry.file]
        assert (entry.url, entry.bytes, entry.sha256) == (row["url"], int(row["bytes"]), row["sha256"])
