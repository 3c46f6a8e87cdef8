"""Declaring once a group of flags that several commands take. Typer has no way of its own."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from typing import Any, TypeVar

T = TypeVar("T")


def with_flags(**groups: Callable[..., object]) -> Callable[[Callable[..., T]], Callable[..., T]]:
    """Put each group's flags in the place of the parameter of its name, which gets its result."""
    flags = {name: signature(group).parameters for name, group in groups.items()}

    def decorate(command: Callable[..., T]) -> Callable[..., T]:
        @wraps(command)
        def expanded(**given: Any) -> T:
            made = {
                name: group(**{flag: given.pop(flag) for flag in flags[name]})
                for name, group in groups.items()
            }
            return command(**given, **made)

        parameters = [
            flag.replace(kind=Parameter.KEYWORD_ONLY)
            for name, own in signature(command).parameters.items()
            for flag in (flags[name].values() if name in flags else [own])
        ]
        expanded.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
        expanded.__annotations__ = {flag.name: flag.annotation for flag in parameters}
        return expanded

    return decorate
