"""The GM's own monsters in the browser: list, find, export and delete."""

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hordekeeper.table import Table
from hordekeeper.web.exchange import download, hub_of
from hordekeeper.web.rendering import render
from hordekeeper.web.review import routes
from hordekeeper.web.review.listing import listing


async def panel(request: Request) -> Response:
    template = "panels/own" if "q" in request.query_params else "panels/bestiary"
    words = request.query_params.get("q", "")
    own = await hub_of(request).call(lambda table: listing(table, words))
    return HTMLResponse(render(template, own=own, status=""))


async def delete(request: Request) -> Response:
    name = request.query_params.get("name", "")
    await hub_of(request).call(lambda table: table.monsters.delete(name))
    own = await hub_of(request).call(listing)
    return HTMLResponse(render("panels/bestiary", own=own, status=f"{name} is deleted. Undo brings it back."))


async def export(request: Request) -> Response:
    from hordekeeper.bestiary.export import to_markdown

    def work(table: Table) -> str:
        names = request.query_params.getlist("name") or list(table.monsters)
        return "\n\n".join(to_markdown(table.monsters[name]) for name in names if name in table.monsters)

    return download(await hub_of(request).call(work), "monsters.md")


ROUTES = [
    Route("/panels/bestiary", panel),
    Route("/bestiary/export", export),
    Route("/bestiary/delete", delete, methods=["POST"]),
    *routes.ROUTES,
]
