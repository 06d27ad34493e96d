"""What the Python tests share."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RECIPES = ROOT / "examples" / "recipes"
SAMPLE = ROOT / "examples" / "sample-corpus"
COMMAND = Path(os.environ.get("KUMIKO_BUILD_DIR", ROOT / "build"), "kumiko")


def command(*arguments: str | Path,
            status: int = 0) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([COMMAND, *arguments], capture_output=True,
                          encoding="utf-8")
    assert done.returncode == status, done.stderr
    return done
