"""A program on a pseudo-terminal, and what a person would see of it."""

import os
import time

import pexpect
import pyte

from tests.referee import PROGRAM

UP, TAB, CTRL_C, CTRL_D = "\x1b[A", "\t", "\x03", "\x04"


class Terminal:
    def __init__(self, *arguments, size=(40, 100), mark=">", **settings):
        self.mark = mark
        self.screen = pyte.Screen(*size[::-1])
        self.stream = pyte.Stream(self.screen)
        self.raw = ""
        env = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS", "LINES")} | {
            "TERM": "xterm"
        }
        command = [*PROGRAM[1:], *map(str, arguments)]
        self.child = pexpect.spawn(
            PROGRAM[0], command, env=env | settings, dimensions=size, encoding="utf-8"
        )
        # The prompt asks where the cursor is before it draws its bar.
        self.screen.write_process_input = self.child.send

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    def _read(self):
        try:
            output = self.child.read_nonblocking(65536, 0.05)
        except pexpect.TIMEOUT:
            return
        self.raw += output
        self.stream.feed(output)

    def until(self, seen):
        deadline = time.monotonic() + 30
        while not seen():
            assert time.monotonic() < deadline, self.text
            self._read()

    def shows(self, text):
        self.until(lambda: text in self.text)

    def reads(self, typed):
        """Wait until the prompt's line is this, with the bar drawn under it."""

        def seen():
            line = self.screen.display[self.screen.cursor.y].rstrip()
            return line == f"{self.mark} {typed}".rstrip() and self.screen.display[-2].startswith(
                " #"
            )

        self.until(seen)

    def press(self, keys):
        self.child.send(keys)

    def paste(self, text):
        self.child.send(f"\x1b[200~{text}\x1b[201~")

    def types(self, text, shown):
        """Key by key, so that each state of the line is drawn."""
        self.reads("")
        for at, key in enumerate(text, len(self.mark) + 2):
            os.write(self.child.child_fd, key.encode())  # `press` would pause before each key.
            self.until(lambda at=at: self.screen.cursor.x == at)
        self.reads(shown)

    def enter(self, line, answer):
        self.reads("")
        self.press(line + "\r")
        self.shows(answer)

    def finish(self):
        """The exit status, once all the output is in."""
        try:
            self.until(lambda: False)
        except pexpect.EOF:
            self.child.close()
        return self.child.exitstatus
