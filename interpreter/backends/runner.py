"""What a host may do with a kernel object that one of the engines runs."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

if TYPE_CHECKING:
    from interpreter.backends.python.machine import Failed, Machine

Kernel = TypeVar("Kernel")
Number = TypeVar("Number", int, float)


class Runner(ABC, Generic[Kernel]):
    """Holds one game at a time, so it belongs to one thread.

    `kernel` is the object that was built. Natively it is only a template: go through `call`, `read` and `write`.
    """

    engine: str
    kernel: Kernel

    @abstractmethod
    def call(self, method: str, *arguments: float) -> Any:
        """Calls one of the kernel object's entry methods. Ctrl-C stops it, and the game on the board is then lost."""

    @abstractmethod
    def read(self, array: list[Number]) -> list[Number]:
        """The present contents of a list that the kernel object, or one that it holds, has as a field."""

    def peek(self, array: list[Number]) -> Sequence[Number]:
        """Like `read`, but without a copy, so it holds only until the next call."""
        return array

    @abstractmethod
    def write(self, array: list[Number], values: Sequence[Number]) -> None:
        """Overwrites the start of such a list."""

    @abstractmethod
    def put(self, machine: Machine) -> None:
        """Sets a copy of a game on the board."""

    @abstractmethod
    def take(self) -> Machine:
        """A copy of the game on the board."""

    @abstractmethod
    def failure(self) -> Failed | None:
        """The rule that has failed on the board, if any."""
