"""Reading and writing the files of summaries and saved fits."""

import os
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias, TypeVar

from ._core import Error

FilePath: TypeAlias = str | os.PathLike[str]
_Content = TypeVar("_Content")


def write_whole(path: FilePath, data: bytes) -> None:
    """The file appears whole or not at all."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise Error(f"{path} is not a regular file; save to one, and copy that")
    temporary = target.with_name(f".wasserfit-{uuid.uuid4().hex}")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        temporary.unlink(missing_ok=True)


def read_with(parse: Callable[[bytes], _Content], path: FilePath, most_bytes: int) -> _Content:
    """`parse` sees one byte too many of a longer file. Its errors gain the file's name."""
    with open(path, "rb") as file:
        data = file.read(most_bytes + 1)
    try:
        return parse(data)
    except Error as error:
        raise Error(f"{path}: {error}") from None
