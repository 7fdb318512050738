"""A short check for Windows: `python -m tests.windows`. It needs no browser or database server.

These are the tests of what differs there: open files, renames, encodings, sockets and processes.
"""

import sys

import pytest

CHECKS = [
    "tests/storage/test_one_file.py",
    "tests/storage/test_store.py",
    "tests/storage/test_backups.py",
    "tests/storage/test_lost_entries.py",
    "tests/inputs/test_scripts.py",
    "tests/inputs/test_text_files.py",
    "tests/web/test_requests.py",
]

if __name__ == "__main__":
    sys.exit(pytest.main(["-q", "-k", "not postgres", *CHECKS, *sys.argv[1:]]))
