from zipfile import ZipFile

import pytest

from whychain.corpora.sources import Source
from whychain.corpora.tasks import read_dataset
from whychain.corpora.tasks.timebank import read_timebank
from whychain.errors import WhychainError
from whychain.records import Link

DOCUMENT = """<Document>
<token id="1" sentence="0">Sales</token><token id="2" sentence="0">fell</token>
<token id="3" sentence="0">after</token><token id="4" sentence="0">strikes</token>
<Markables>
  <EVENT id="7"><token_anchor id="4"/></EVENT><EVENT id="8"><token_anchor id="2"/></EVENT>
  <EVENT id="9"><token_anchor id="1"/></EVENT><C-SIGNAL id="10"><token_anchor id="3"/></C-SIGNAL>
</Markables>
<Relations>
  <CLINK><source id="7"/><target id="8"/></CLINK><TLINK><source id="9"/><target id="8"/></TLINK>
</Relations>
</Document>"""


@pytest.fixture
def source(tmp_path):
    with ZipFile(tmp_path / "ctb.zip", "w") as archive:
        for number in range(20):
            archive.writestr(f"d{number}.xml", DOCUMENT)
    return Source("ctb", tmp_path / "ctb.zip", "causal-timebank")


def test_a_clinks_source_causes_its_target(source):
    dataset = read_dataset("eci", [source], seed=0)
    example = dataset.examples[0]
    assert [example.mention(event) for event in range(3)] == ["Sales", "fell", "strikes"]
    links = dict(zip(example.pairs, dataset.labels[example.id], strict=True))
    assert links == {(0, 1): Link.NONE, (0, 2): Link.NONE, (1, 2): Link.BACKWARD}


def test_ten_folds_score_each_document_once(source):
    folds = read_dataset("eci", [source], seed=0).folds
    assert [len(fold.score) for fold in folds["test"]] == [2] * 10
    assert len({document for fold in folds["test"] for document in fold.score}) == 20
    (validation,) = folds["validation"]
    assert sorted(validation.train + validation.score) == sorted(folds["test"][0].train)


def test_a_cut_zip_is_named(source):
    source.path.write_bytes(source.path.read_bytes()[:100])
    with pytest.raises(WhychainError, match="ctb.zip is not a whole zip"):
        read_dataset("eci", [source], seed=0)


def test_a_table_beside_the_corpus_is_not_ignored(source, tmp_path):
    with pytest.raises(WhychainError, match="mine.csv lies beside ctb"):
        read_dataset("eci", [Source("mine.csv", tmp_path / "mine.csv"), source], seed=0)


def test_the_corpus_has_its_known_counts(mirror):
    documents = read_timebank(mirror / "causal-timebank/Causal-TimeBank-CAT.zip")
    links = [link for document in documents for item in document.items() for link in sum(item.labels.values(), ())]
    assert len(documents) == 183
    assert sum(len(document.mentions) for document in documents) == 6811
    assert sum(len(document.causes) for document in documents) == 318
    assert (len(links), len(links) - links.count(Link.NONE)) == (9721, 298)
