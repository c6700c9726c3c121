"""The GM's own monsters in the browser: paste or drop, look over, correct, save."""

from anyio import to_process
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hordekeeper.bestiary.export import to_markdown
from hordekeeper.errors import IllegalError
from hordekeeper.fight.model.naming import key
from hordekeeper.table import Table
from hordekeeper.web import drafts
from hordekeeper.web.drafts import Draft
from hordekeeper.web.exchange import download, hub_of, read_body, read_json
from hordekeeper.web.rendering import render

_LISTED = 30
# Starting a process takes longer than reading a few stat blocks, and reading thousands would slow the table.
_READ_ASIDE_BYTES = 50_000


class _Edited(Struct):
    text: str
    was: str = ""
    """The saved monster that this is an edit of."""
    replace: bool = False
    skip: bool = False


def _listing(table: Table, words: str) -> dict[str, object]:
    names = [name for name in table.monsters if key(words) in key(name)]
    return {"blocks": [table.monsters[name] for name in names[:_LISTED]], "total": len(names), "words": words}


async def panel(request: Request) -> Response:
    template = "panels/own" if "q" in request.query_params else "panels/bestiary"
    words = request.query_params.get("q", "")
    return HTMLResponse(await hub_of(request).call(lambda table: render(template, **_listing(table, words))))


async def read(request: Request) -> Response:
    """Show what a file or a paste holds. Nothing is saved yet."""
    data = await read_body(request)
    small = len(data) < _READ_ASIDE_BYTES
    found, failures = drafts.from_file(data) if small else await to_process.run_sync(drafts.from_file, data)
    return await _review(request, found, failures)


async def edit(request: Request) -> Response:
    name = request.query_params.get("name", "")
    if not (block := await hub_of(request).call(lambda table: table.monsters.get(name))):
        raise IllegalError("That monster is no longer in your bestiary.")
    return await _review(request, [Draft(to_markdown(block), block, was=block.name)], [])


async def _reread(request: Request) -> list[tuple[_Edited, Draft]]:
    edits = [edited for edited in await read_json(request, list[_Edited]) if not edited.skip]
    texts = [(edited.text, edited.was) for edited in edits]
    small = sum(len(text) for text, _ in texts) < _READ_ASIDE_BYTES
    found = drafts.from_texts(texts) if small else await to_process.run_sync(drafts.from_texts, texts)
    return list(zip(edits, found, strict=True))


async def check(request: Request) -> Response:
    return await _review(request, [draft for _, draft in await _reread(request)], [])


async def save(request: Request) -> Response:
    """Save what can be saved, and show the rest again with the GM's edits intact."""
    edits = await _reread(request)

    def work(table: Table) -> list[Draft]:
        unsaved = []
        with table.monsters.together():
            for edited, draft in edits:
                if (
                    not draft.block
                    or table.monsters.save(draft.block, replace=edited.replace, was=draft.was) == "clash"
                ):
                    unsaved.append(draft)
        return unsaved

    unsaved = await hub_of(request).call(work)
    return await _review(request, unsaved, [], saved=len(edits) - len(unsaved))


async def _review(request: Request, found: list[Draft], failures: list[str], saved: int | None = None) -> Response:
    def draw(table: Table) -> str:
        rows = [(draft, draft.block and table.monsters.verdict(draft.block, was=draft.was)) for draft in found]
        if not rows and saved is not None:
            return render("panels/bestiary", saved=saved, **_listing(table, ""))
        return render("panels/review", rows=rows, failures=failures, saved=saved)

    return HTMLResponse(await hub_of(request).call(draw))


async def delete(request: Request) -> Response:
    await hub_of(request).call(lambda table: table.monsters.delete(request.query_params.get("name", "")))
    return await panel(request)


async def export(request: Request) -> Response:
    def work(table: Table) -> str:
        names = request.query_params.getlist("name") or list(table.monsters)
        return "\n\n".join(to_markdown(table.monsters[name]) for name in names if name in table.monsters)

    return download(await hub_of(request).call(work), "monsters.md")


ROUTES = [
    Route("/panels/bestiary", panel),
    Route("/bestiary/edit", edit),
    Route("/bestiary/export", export),
    *(Route(f"/bestiary/{action.__name__}", action, methods=["POST"]) for action in (read, check, save, delete)),
]
