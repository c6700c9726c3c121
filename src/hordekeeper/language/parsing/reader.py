"""Reading the words of one command. The parser says which kinds may come next, and the context what they mean."""

from itertools import takewhile

from msgspec.structs import replace

from hordekeeper.errors import MalformedError
from hordekeeper.language.context import Context
from hordekeeper.language.matching import Fit, Term, did_you_mean, either
from hordekeeper.language.parsing.grammar import Command
from hordekeeper.language.parsing.groups import numbered_at
from hordekeeper.language.parsing.lookahead import Lookahead
from hordekeeper.language.parsing.nodes import ParseNode, Word
from hordekeeper.language.parsing.syntax import Parser
from hordekeeper.language.parsing.terminals import FIGURES, FREE_TEXT, SYNONYMS


class Reader:
    def __init__(self, command: Command, context: Context, text: str, start: int, *, numbered: bool = True) -> None:
        self.command, self.context, self.text, self.at = command, context, text, start
        self.parser = Parser(command.compiled)
        self.numbered = numbered
        """Whether to read `ogre 2` as one ogre."""
        self.read_a_number = False
        self._terms: dict[str, list[Term]] = {}
        self.trail: list[tuple[int, list[str]]] = []
        """Where each word began and the kinds that could stand there, for completion."""

    def read(self, verb: str) -> ParseNode:
        while True:
            self.at += len(self.text[self.at :]) - len(self.text[self.at :].lstrip())
            expected = self.parser.expected()
            self.trail.append((self.at, expected))
            if self.at == len(self.text):
                break
            terminal, word, self.at = self._next(expected)
            self.parser.feed(terminal, word)
        if node := self.parser.finish():
            return node._replace(verb=verb)
        raise self._refusal(expected)

    def terms(self, expected: list[str], *, names_only: bool = False) -> list[Term]:
        """The same ones are asked for at almost every word, so they are kept."""
        terms = []
        for terminal in expected:
            if terminal not in self._terms:
                self._terms[terminal] = self._find_terms(terminal)
            if not names_only or terminal in self.command.vocabularies:
                terms += self._terms[terminal]
        return terms

    def _find_terms(self, terminal: str) -> list[Term]:
        if vocabulary := self.command.vocabularies.get(terminal):
            found = vocabulary.terms(self.context, self.text)
            return [term if term.kind == terminal else replace(term, kind=terminal) for term in found]
        keyword = self.command.keywords.get(terminal, "")
        return [Term(keyword, None, SYNONYMS.get(keyword, ()), terminal)] if keyword.isalnum() else []

    def _next(self, expected: list[str]) -> tuple[str, Word, int]:
        """The next word's terminal, its meaning, and where it ends."""
        if "REST" in expected and not self._keyword_ends_line(expected):
            rest = self.text[self.at :]
            return "REST", Word("REST", rest, rest), len(self.text)
        for terminal, figure in FIGURES.items():
            if terminal in expected and (found := figure.pattern.match(self.text, self.at)):
                return terminal, Word(terminal, found[0], figure.convert(found[0])), found.end()
        for terminal in expected:
            if (mark := self.command.keywords.get(terminal)) in (",", "+", ":") and self.text[self.at] == mark:
                return terminal, Word(mark, mark), self.at + 1
        if "WHO" in expected and self.numbered and (found_one := numbered_at(self.context, self.text, self.at)):
            self.read_a_number = True
            return "WHO", Word("WHO", found_one.named.spelling, found_one.named), found_one.end
        lookahead = Lookahead.at(self.text, self.at)
        match = lookahead.match(self.terms(expected, names_only=lookahead.quoted))
        if free := next((terminal for terminal in FREE_TEXT if terminal in expected and terminal != "REST"), None):
            name, end = self._free_text(free)
            # A new name may well begin a keyword, so only a whole keyword takes its place.
            known = [term for term in match.terms if term.kind in self.command.vocabularies or match.fit > Fit.PREFIX]
            if name and (not known or (len(name.split()) > match.words and known[0].kind in self.command.vocabularies)):
                return free, Word(free, name, name, lookahead.quoted), end
        if not match.terms:
            raise self._refusal(expected)
        term = match.only(lookahead.typed(match.words))
        kind = term.kind if term.kind in self.command.vocabularies else term.spelling
        return term.kind, Word(kind, term.spelling, term.value), lookahead.ends[match.words - 1]

    def _keyword_ends_line(self, expected: list[str]) -> bool:
        """Whether all that is left is a keyword, perhaps with a number, as in `note off 2`. It is then no free text."""
        keyword, _, number = self.text[self.at :].lower().partition(" ")
        return keyword in map(self.command.keywords.get, expected) and (not number or number.isdigit())

    def _free_text(self, terminal: str) -> tuple[str, int]:
        """A new name, which runs up to the first figure or keyword, and where it ends."""
        lookahead = Lookahead.at(self.text, self.at, most=len(self.text))
        keywords = {*self.command.keywords.values()}
        stops = keywords.union(*(SYNONYMS.get(keyword, ()) for keyword in keywords))
        options = [kind for kind in ("SIZE", "ABILITY") if self.command.uses(kind)]
        stops |= {term.spelling.split()[0] for term in self.terms(options)}

        def is_figure(place: int) -> bool:
            word = "".join(lookahead.words[place : place + 1])
            return terminal != "TITLE" and any(kind.pattern.match(word) for kind in FIGURES.values())

        def continues(place: int) -> bool:
            word = lookahead.words[place]
            if word.istitle() and self.command.uses(f'"{word.lower()}" NUMBER') and not is_figure(place + 1):
                return True  # Sir Max
            return lookahead.quoted or not (is_figure(place) or (place and word.lower() in stops))

        count = len(list(takewhile(continues, range(len(lookahead.words)))))
        if terminal == "MONSTER" and count < len(lookahead.words):  # a listed name may hold a keyword or a figure
            listed = lookahead.match(term for source in self.context.catalogue.sources("2024") for term in source)
            count = max(count, listed.words) if listed.fit > Fit.PREFIX else count
        return lookahead.typed(count), lookahead.ends[count - 1] if count else self.at

    def _refusal(self, expected: list[str]) -> MalformedError:
        typed = set(self.text.lower().split())
        likeliest = max(self.command.examples, key=lambda one: sum(map(str.isalpha, typed & set(one.split()))))
        example = f" For example: `{likeliest}`."
        terms = self.terms(expected)
        called = {kind: figure.called for kind, figure in FIGURES.items()}
        called |= {kind: words.called for kind, words in self.command.vocabularies.items()} | FREE_TEXT
        wanted = [term.spelling for term in terms]
        if len(wanted) > 8 or not set(expected).isdisjoint([*FIGURES, *FREE_TEXT, "WHO"]):
            wanted = list(dict.fromkeys(what for kind, what in called.items() if kind in expected))
        if self.at == len(self.text):
            return MalformedError(f"That needs {either(wanted, 9) or 'more'} after it.{example}")
        lookahead = Lookahead.at(self.text, self.at)
        word = lookahead.typed(len(lookahead.words) if lookahead.quoted else 1) or self.text[self.at]
        hint = did_you_mean(word, terms)
        if "WHO" in expected and word[0].isalpha():
            return MalformedError(f"“{word}” is nobody in the fight, and no word of this command.{hint or example}")
        expectation = f" Expected {either(wanted)}." if 0 < len(wanted) <= 5 and len(expected) <= 8 else ""
        return MalformedError(f"“{word}” has no meaning there.{hint or expectation + example}")
