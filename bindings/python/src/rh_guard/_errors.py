"""One exception for each status of the C ABI."""

from typing import NoReturn


class Error(Exception):
    """The guard could not do what was asked. If that was to judge a tool call, do not run the call."""


class ArgumentError(Error, ValueError):
    """An argument is not one of the allowed values."""


class PayloadError(Error, ValueError):
    """An event, saved ledger, transcript or set of files cannot be read."""


class LimitError(Error, ValueError):
    """The input is past a size limit."""


class ConfigError(Error, ValueError):
    """The config is not valid."""


class InternalError(Error):
    """A fault of the guard's own."""


def raise_status(status: int, message: str) -> NoReturn:
    """The extension module calls this when a call fails."""
    by_status = {1: ArgumentError, 2: PayloadError, 3: LimitError, 4: ConfigError}
    raise by_status.get(status, InternalError)(message)
