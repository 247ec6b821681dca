"""What a user knows of a text's names: their genders, and their aliases."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from antecede.corpus.errors import UsageError, check_choice
from antecede.parsing.spelling import plain_text

NONBINARY = "nonbinary"
GENDERS = ("masculine", "feminine", "neuter", NONBINARY)


def key_of(name: str) -> str:
    """The same however the name is cased, spaced or stopped, and with or without *the*."""
    return "".join(re.findall(r"[^\W_]+", plain_text(name)[0].lower().removeprefix("the ")))


@dataclass(frozen=True, slots=True)
class Cast:
    """Both are by `key_of` a name."""

    genders: Mapping[str, str] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    """For a name and each of its aliases, the name."""

    @classmethod
    def of(cls, genders: Mapping[str, str], aliases: Mapping[str, str | Iterable[str]]) -> "Cast":
        names: dict[str, str] = {}
        for name, own in aliases.items():
            for alias in (name, *([own] if isinstance(own, str) else own)):
                if names.setdefault(_checked(alias), name) != name:
                    raise UsageError(
                        f'"{alias}" is given for both {names[key_of(alias)]} and {name}. Keep one.'
                    )
        stated: dict[str, str] = {}
        for name, gender in genders.items():
            check_choice(gender, GENDERS, "gender")
            key = _checked(name)
            stated |= {own: gender for own in names if names[own] == names.get(key)} | {key: gender}
        return cls(stated, names)


def _checked(name: object) -> str:
    if not isinstance(name, str) or not key_of(name):
        raise UsageError(f"{name!r:.40} is not a name. Give some letters or digits.")
    return key_of(name)


NO_CAST = Cast()
