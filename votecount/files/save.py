"""Writing the two files: whole or not at all, and never over an edit made by hand meanwhile."""

import os
import shutil
import tempfile
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from votecount.errors import Refusal
from votecount.files.document import Document
from votecount.files.edit import Edit


def last_change(*documents: Document) -> tuple[str, str] | None:
    """The time and description of the last thing recorded in any of these files."""
    notes = []
    for document in documents:
        try:
            notes += [
                (datetime.fromisoformat(at).astimezone(UTC), at, note["did"])
                for at, note in document.data.get("undo", {}).items()
            ]
        except (AttributeError, KeyError, TypeError, ValueError):
            raise Refusal(f"{document.path}: the [undo] table is damaged. Delete it; only `undo` needs it.") from None
    return max(notes)[1:] if notes else None


def time_of_writing(*documents: Document) -> datetime:
    """Now, but after everything that the files record: a co-moderator's clock may run ahead of this one."""
    now = datetime.now(UTC)
    if last := last_change(*documents):
        now = max(now, datetime.fromisoformat(last[0]).astimezone(UTC) + timedelta(milliseconds=1))
    return now.replace(microsecond=now.microsecond // 1000 * 1000)


def save(edits: Sequence[Edit], private: Sequence[Edit] = ()) -> None:
    """Replace the changed files in this order. Both are on the disk in full before the first is replaced."""
    edits = [edit for edit in edits if edit.changed]
    staged: list[Path] = []
    try:
        for edit in edits:
            tomllib.loads(edit.text)
            staged.append(_stage(edit, edit in private))
        with _alone():
            for edit in edits:
                path = edit.document.path
                if (path.read_bytes() if path.exists() else None) != edit.document.raw:
                    raise Refusal(f"{path} changed while this command ran, so nothing was written. Run it again.")
            for edit, temporary in zip(edits, staged, strict=True):
                temporary.replace(edit.document.path.resolve())
    except tomllib.TOMLDecodeError:
        cure = "Put each table under one [heading] of its own, not in dotted keys, and run the command again."
        raise Refusal(f"{edit.document.path} is laid out in a way that cannot be added to safely. {cure}") from None
    except UnicodeEncodeError:
        raise Refusal("What was typed holds bytes that are not text, so nothing was written. Type it again.") from None
    except OSError as error:
        cure = "Free some space, or close the program that holds the file, and run the command again."
        raise Refusal(f"{edit.document.path} could not be written: {error.strerror}. {cure}") from None
    finally:
        for temporary in staged:
            temporary.unlink(missing_ok=True)


def _stage(edit: Edit, private: bool) -> Path:
    path, raw = edit.document.path.resolve(), edit.document.raw or b""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".tmp")  # its owner's alone
    temporary = Path(name)
    try:
        with os.fdopen(handle, "w", encoding="utf-8", newline="\r\n" if b"\r" in raw else "\n") as file:
            file.write(edit.text)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # some file systems keep no modes
            if edit.document.exists:
                shutil.copymode(path, temporary)
            elif not private:
                temporary.chmod(0o644)
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise
    return temporary


@contextmanager
def _alone() -> Iterator[None]:
    """Keep a second command from slipping in between the check and the write."""
    from filelock import FileLock, Timeout
    from platformdirs import user_data_path

    home = Path(os.environ.get("VOTECOUNT_HOME") or user_data_path("votecount", appauthor=False))
    home.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(home / "files.lock", timeout=20):
            yield
    except Timeout:
        raise Refusal("Another votecount command is writing the game's files. Wait for it, and try again.") from None
