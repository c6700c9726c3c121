"""The example fights that come with Hordekeeper."""

from pathlib import Path
from typing import NamedTuple

from hordekeeper.errors import MalformedError
from hordekeeper.language import script
from hordekeeper.language.matching import Term, best, either

FOLDER = Path(__file__).parent.parent / "examples"


class Example(NamedTuple):
    name: str
    script: str
    """The whole file: a title, a line about it, the setup, and then the fight as one table played it."""

    @property
    def title(self) -> str:
        return self.script.splitlines()[0].removeprefix("# ")

    @property
    def about(self) -> str:
        return self.script.splitlines()[1].removeprefix("# ")

    @property
    def setup(self) -> str:
        return script.setup(self.script)


def examples() -> list[Example]:
    return [Example(path.stem, path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.horde"))]


def example(name: str) -> Example:
    terms = [Term(one.name, one) for one in examples()]
    match = best(name.split(), terms, whole=True)
    if not match.terms:
        raise MalformedError(f"The examples are {either(term.spelling for term in terms)}.")
    found: Example = match.only(name).value
    return found
