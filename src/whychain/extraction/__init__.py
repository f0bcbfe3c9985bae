"""Cause-effect pairs from raw text, by patterns."""

from whychain.extraction.extractor import Extraction, Extractor

__all__ = ["Extraction", "Extractor"]
