"""Read files or a paste, check a correction, and save."""

from collections import Counter
from collections.abc import Mapping

from msgspec import DecodeError, json
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hordekeeper.bestiary.statblock import StatBlock
from hordekeeper.errors import IllegalError, MalformedError
from hordekeeper.rules.nesting import check_nesting
from hordekeeper.store.monsters import Verdict
from hordekeeper.table import Table
from hordekeeper.web.exchange import hub_of, read_body, read_json, run_heavy
from hordekeeper.web.rendering import render
from hordekeeper.web.review import candidates
from hordekeeper.web.review.candidates import Candidate, Edit
from hordekeeper.web.review.cards import row_of
from hordekeeper.web.review.listing import listing

# Starting a worker takes longer than reading a few stat blocks, and reading thousands would slow the table.
_READ_ASIDE_BYTES = 50_000
_OPEN_AT_FIRST = 3


async def read(request: Request) -> Response:
    """Show what some files or a paste hold. Nothing is saved yet."""
    from hordekeeper.bestiary.importers.bounds import IMPORT

    body = await read_body(request, IMPORT)
    files, hub = _files_in(body), hub_of(request)
    if len(body) < _READ_ASIDE_BYTES:
        found = await hub.call(lambda table: candidates.from_files(files, table.monsters, lambda _: None))
    else:
        own: Mapping[str, StatBlock] = await hub.call(lambda table: dict(table.monsters))
        found = await run_heavy(request, candidates.from_files, files, own)
    return await _review(request, found.candidates, found.failures)


def _files_in(body: bytes) -> list[tuple[str, bytes]]:
    """The body is a line of JSON that gives each file's name and size, and then the files end to end."""
    header, _, contents = body.partition(b"\n")
    try:
        sizes = json.decode(check_nesting(header), type=list[tuple[str, int]])
    except (DecodeError, UnicodeError):
        raise MalformedError("The request does not list its files.") from None
    files, at = [], 0
    for name, size in sizes:
        files.append((name, contents[at : at + size]))
        at += max(0, size)
    return files


async def edit(request: Request) -> Response:
    name = request.query_params.get("name", "")
    if not (block := await hub_of(request).call(lambda table: table.monsters.get(name))):
        raise IllegalError("That monster is no longer in your bestiary.")
    return await _review(request, [candidates.candidate_of(block, was=block.name)], [])


async def check(request: Request) -> Response:
    """One candidate's row, with its stat block as it now reads."""
    [candidate] = await _reread(request, [await read_json(request, Edit)])
    verdict = await hub_of(request).call(lambda table: _verdict(table, candidate))
    return HTMLResponse(render("review/row", row=row_of(candidate, verdict, with_card=True), is_open=True))


async def save(request: Request) -> Response:
    """Save what can be saved, and show the rest again with her corrections intact."""
    from hordekeeper.bestiary.importers.bounds import IMPORT

    found = await _reread(request, await read_json(request, list[Edit], IMPORT))
    verdicts = await hub_of(request).call(lambda table: _save_all(table, found))
    unsaved = [candidate for candidate, verdict in zip(found, verdicts, strict=True) if verdict in (None, "clash")]
    counts = Counter(verdicts)
    status = f"{counts['added'] + counts['replaced']:,} saved."
    if counts["unchanged"]:
        status += f" {counts['unchanged']:,} you had already."
    if unsaved:
        return await _review(request, unsaved, [], f"{status} {len(unsaved):,} not saved, for the reasons below.")
    own = await hub_of(request).call(listing)
    return HTMLResponse(render("panels/bestiary", own=own, status=f"{status} Add them to a fight by name."))


async def _reread(request: Request, edits: list[Edit]) -> list[Candidate]:
    if sum(len(each.text) + len(each.original or "") for each in edits) < _READ_ASIDE_BYTES:
        return [candidates.from_edit(each) for each in edits]
    return await run_heavy(request, candidates.from_edits, edits)


def _save_all(table: Table, found: list[Candidate]) -> list[Verdict | None]:
    """None for each that is held back, as a correction does not count."""
    verdicts: list[Verdict | None] = []
    with table.monsters.together():
        for candidate in found:
            own = candidate.edit
            if candidate.block and (own.insist or not candidate.objections):
                verdicts.append(table.monsters.save(candidate.block, replace=own.replace, was=own.was))
            else:
                verdicts.append(None)
    return verdicts


def _verdict(table: Table, candidate: Candidate) -> Verdict | None:
    return table.monsters.verdict(candidate.block, was=candidate.edit.was) if candidate.block else None


async def _review(request: Request, found: list[Candidate], failures: list[str], status: str = "") -> Response:
    verdicts = await hub_of(request).call(lambda table: [_verdict(table, candidate) for candidate in found])

    def gravity(pair: tuple[Candidate, Verdict | None]) -> tuple[bool, ...]:
        candidate, verdict = pair
        return bool(candidate.objections), verdict != "unchanged", bool(candidate.doubts), verdict == "clash"

    rows = []
    for place, (candidate, verdict) in enumerate(sorted(zip(found, verdicts, strict=True), key=gravity, reverse=True)):
        needs_her = bool(candidate.objections) or (verdict == "clash" and bool(status))
        is_open = len(found) == 1 or (needs_her and place < _OPEN_AT_FIRST)
        rows.append((row_of(candidate, verdict, with_card=is_open), is_open))
    return HTMLResponse(render("review/panel", rows=rows, failures=failures, status=status))


ROUTES = [
    Route("/bestiary/edit", edit),
    *(Route(f"/bestiary/{action.__name__}", action, methods=["POST"]) for action in (read, check, save)),
]
