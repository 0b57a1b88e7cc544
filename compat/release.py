"""The latest release, which today's code must stay compatible with."""

import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
COMMIT = (HERE / "RELEASE").read_text(encoding="utf-8").strip()


def unpack(folder: Path) -> Path:
    """Writes the release's files into `folder`, dated now, so that Cargo takes no earlier build for theirs."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    folder.mkdir(parents=True, exist_ok=True)
    subprocess.run(["tar", "-xm", "-C", folder], input=archive.stdout, check=True)
    return folder


def replace(file: Path, old: str, new: str) -> None:
    """Edits a file of a scratch copy."""
    text = file.read_text(encoding="utf-8")
    if old not in text:
        raise ValueError(f"{file} has no {old!r}")
    file.write_text(text.replace(old, new), encoding="utf-8")
