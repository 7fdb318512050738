"""The tokens in the links, in a private file that no export or backup holds."""

import secrets
from pathlib import Path

import msgspec

from tracker import REFEREE, TABLE, Audience, View, copies
from tracker.domain.errors import BadInput, Refusal
from tracker.domain.records import Character

_TOKEN_BYTES = 24


class _LinksFile(msgspec.Struct):
    """Each seat's token, and where the campaign was last served."""

    tokens: dict[str, str] = {}
    address: str = ""


def is_seated(character: Character | None) -> bool:
    """Whether a character gets a link: a player who is not retired."""
    return character is not None and character.kind == "player" and not character.retired


def _seat(table: View, audience: Audience) -> str:
    """The key of a link's token: the number and seal of the entry that added its character.

    The table's has number 0. With the seal, a link cannot pass to someone else in a campaign that
    replaces this one.
    """
    return f"{audience.player} {table.seal(audience.player)}"


class Links:
    """The players' links. Each call reads the file, since another process may revoke one."""

    def __init__(self, location: str) -> None:
        self.path: Path = copies.private_path(location, "links")

    def issue(self, table: View, address: str) -> dict[Audience, str]:
        """The link of the table and of each player whom it knows. Old ones are kept."""
        kept = self._read()
        cast = table.state.cast.scan().values()
        audiences = [TABLE, *(Audience(player=one.id) for one in cast if is_seated(one))]
        kept.address = address
        tokens = [kept.tokens.setdefault(_seat(table, who), _new_token()) for who in audiences]
        self._write(kept)
        return {who: f"{address}/{token}/" for who, token in zip(audiences, tokens, strict=True)}

    def reissue(self, table: View) -> dict[Audience, str]:
        """The links at the address where the campaign was last served."""
        if not (address := self._read().address):
            raise Refusal("There are no links yet.", "`play --serve` or `serve` makes them.")
        return self.issue(table, address)

    def revoke(self, table: View, audience: Audience) -> str:
        """Replace a link. The new one is given if there is an address for it."""
        kept = self._read()
        token = _new_token()
        kept.tokens[_seat(table, audience)] = token
        self._write(kept)
        return kept.address and f"{kept.address}/{token}/"

    def holder(self, table: View, token: str) -> Audience | None:
        """Whose link this is, while they have a seat at the table."""
        for seat, known in self._read().tokens.items():
            if _same(known, token):
                audience = Audience(player=int(seat.split()[0]))
                there = audience == TABLE or is_seated(table.state.cast.find(audience.player))
                return audience if there and seat == _seat(table, audience) else None
        return None

    def was_issued(self, token: str) -> bool:
        """Whether a link is on file, though its character may be retired or secret."""
        return any(_same(known, token) for known in self._read().tokens.values())

    def version(self) -> tuple[int, int] | None:
        """A value that changes whenever the file does."""
        try:
            status = self.path.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_mtime_ns

    def _read(self) -> _LinksFile:
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=_LinksFile)
        except FileNotFoundError:
            return _LinksFile()
        except msgspec.DecodeError:
            hint = "Delete it, and `serve` makes new links for everyone."
            raise BadInput(f"{self.path} does not hold links.", hint) from None

    def _write(self, kept: _LinksFile) -> None:
        with copies.private_file(self.path) as draft:
            draft.write_bytes(msgspec.json.encode(kept))


class RefereeLink:
    """The only link of the referee's port. It is kept in memory, and ends with the server."""

    def __init__(self) -> None:
        self.token = _new_token()

    def holder(self, table: View, token: str) -> Audience | None:
        return REFEREE if _same(self.token, token) else None

    def was_issued(self, token: str) -> bool:
        return _same(self.token, token)

    def version(self) -> None:
        return None


def _same(known: str, given: str) -> bool:
    return secrets.compare_digest(known.encode(), given.encode(errors="replace"))


def _new_token() -> str:
    return secrets.token_urlsafe(_TOKEN_BYTES)
