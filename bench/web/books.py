"""books.py FOLDER writes the 400-passage gamebook of bench/play there, in both languages."""

import importlib
import sys
from pathlib import Path

compare = importlib.import_module("compare")
book = compare.with_prose(importlib.import_module("generate").gamebook(1))
Path(sys.argv[1], "book.faden").write_text(book)
Path(sys.argv[1], "book.ink").write_text(compare.as_ink(book))
