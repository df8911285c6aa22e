"""Fails if the wheel lacks a file of the program: setuptools leaves out, in silence, whatever is not listed."""

import subprocess
import sys
import zipfile

FOLDERS = ["votecount", "scraper", "counting", "resolvers", "templates"]

tracked = subprocess.run(["git", "ls-files", *FOLDERS], capture_output=True, text=True, check=True).stdout.split()
wanted = {path if path.startswith("votecount/") else f"votecount/{path}" for path in tracked}
links = {f"votecount/{folder}" for folder in FOLDERS}
if missing := wanted - links - set(zipfile.ZipFile(sys.argv[1]).namelist()):
    sys.exit(f"Not in the wheel; list them in pyproject.toml: {', '.join(sorted(missing))}")
