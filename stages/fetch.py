"""Download the files that the manifest of `knowledge`, `choice` or `eci` pins."""

import project
from whychain.corpora.downloads import fetch


def main(params: project.Params, selector: str) -> None:
    fetch(*project.folders(params, selector))


if __name__ == "__main__":
    project.run(main)
