"""One of several shares of a study's questions, for a team that runs it side by side."""

import hashlib
import re
from typing import NamedTuple, Self


class Shard(NamedTuple):
    number: int  # From 1.
    of: int

    @classmethod
    def parse(cls, text: str) -> Self | None:
        found = re.fullmatch(r"\s*(\d{1,4})\s*/\s*(\d{1,4})\s*", text)
        return (
            cls(int(found[1]), int(found[2]))
            if found and 0 < int(found[1]) <= int(found[2])
            else None
        )

    def __str__(self) -> str:
        return f"{self.number}/{self.of}"

    @property
    def name(self) -> str:
        return f"shard-{self.number}-of-{self.of}"

    def holds(self, qid: str) -> bool:
        return shard_of(qid, self.of) == self


def shard_of(qid: str, n_shards: int) -> Shard:
    """By the id alone, so that no filter, order or change of other questions moves a question."""
    digest = hashlib.sha256(f"shard:{qid}".encode()).digest()
    return Shard(int.from_bytes(digest) % n_shards + 1, n_shards)
