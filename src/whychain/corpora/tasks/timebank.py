"""Causal-TimeBank (Mirza et al. 2014), from its zip of CAT XML."""

from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile

from whychain.corpora.tasks.cat import Document, read_mention, read_tokens
from whychain.corpora.tasks.markup import parse_xml
from whychain.errors import WhychainError

FOLDS = 10
REFETCH = "Delete it and run `dvc repro` to fetch it again."


def read_timebank(path: Path) -> list[Document]:
    try:
        with ZipFile(path) as archive:
            names = sorted(name for name in archive.namelist() if name.endswith(".xml"))
            documents = [_read_document(name, archive.read(name)) for name in names]
    except BadZipFile as error:
        raise WhychainError(f"{path} is not a whole zip file. {REFETCH}") from error
    if not documents:
        raise WhychainError(f"{path} holds no XML file. {REFETCH}")
    return documents


def _read_document(file: str, content: bytes) -> Document:
    root = parse_xml(content, file)
    events = {event.get("id"): read_mention(event, "id") for event in root.iterfind("Markables/EVENT")}
    causes = {
        (events[source.get("id")], events[target.get("id")])
        for link in root.iterfind("Relations/CLINK")
        for source in link.iter("source")
        for target in link.iter("target")
    }
    mentions = [mention for mention in events.values() if mention]
    return Document(PurePosixPath(file).stem, read_tokens(root, "id"), mentions, causes, set())
