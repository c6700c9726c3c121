"""Warnings about one part of a stat block. Each starts with the part's name, by which a review places it."""

from hordekeeper.errors import HordeError


class doubts_about:  # noqa: N801 (named as `contextlib.suppress` is)
    """Gather the doubts about one part of a stat block as sentences. A refusal costs only that part."""

    def __init__(self, subject: str, doubts: list[str]) -> None:
        self._subject = subject
        self._doubts = doubts
        self._own: list[str] = []

    def __enter__(self) -> list[str]:
        return self._own

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, HordeError):
            self._doubts.append(f"{self._subject}: it could not be read. {error}")
            return True
        for doubt in self._own:
            self._doubts.append(f"{self._subject}: {doubt}.")
        return False
