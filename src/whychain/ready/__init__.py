"""The ready model: adapters and heads that find links in raw text and answer questions, with no training."""
