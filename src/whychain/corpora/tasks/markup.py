"""XML, with errors that name the file and the line."""

from xml.etree import ElementTree

from whychain.errors import WhychainError


def parse_xml(content: bytes, name: str) -> ElementTree.Element:
    if not content.strip():
        raise WhychainError(f"{name} is empty. Replace it with a whole copy, or delete it.")
    try:
        return ElementTree.fromstring(content)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise WhychainError(
            f'{name} is not well-formed XML ({error}). Mend it there: save it as UTF-8, and write "&" as "&amp;".'
        ) from error
