"""The one error that is meant for the user."""


class WhychainError(Exception):
    """A fault that the user can mend. Its message names the place, the cause and the way out."""
