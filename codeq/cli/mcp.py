"""`codeq mcp`."""

import os
from typing import NamedTuple, NoReturn

from codeq.cli.model_choice import ModelChoice
from codeq.core.errors import usage_error
from codeq.core.observer import Observer, observing
from codeq.core.query import Matching, check_matching
from codeq.index.codebase import Codebase
from codeq.ops.context import Context
from codeq.ops.declarations import Operation, Option, as_it_is
from codeq.ops.options import MATCHING_OPTIONS, MODEL_OPTIONS, NO_INDEX, REF, REPO, ROOT


class McpRequest(NamedTuple):
    http: str | None = None
    allow_host: tuple[str, ...] = ()
    tools: str = "all"
    root: str | None = None
    choice: ModelChoice = ModelChoice()
    matching: Matching = Matching()


def _needs_tree(request: McpRequest) -> bool:
    """If not, the client's roots choose it. Over HTTP, no client may."""
    return request.root is not None or request.http is not None


def _serve(request: McpRequest, context: Context) -> NoReturn:
    import asyncio

    from codeq.cli.serving import exit_on_interrupt, listen_at, settle_process
    from codeq.cli.terminal import notify
    from codeq.index.warm import Warm
    from codeq.mcp_server.listening import Address
    from codeq.ops.local_searcher import LocalSearcher
    from codeq.ops.repos_searcher import ReposSearcher
    from codeq.remote import wire

    address = None if request.http is None else Address.parse(request.http)
    if request.allow_host and address is None:
        raise usage_error("--allow-host needs --http")
    digests = {wire.token_digest(wire.token())} if address else set()
    model = request.choice.agent_arguments()
    check_matching(request.matching)
    codebase, repos = context.codebase, context.repos

    def kept_warm(each: Codebase) -> Codebase:
        return each._replace(matching=request.matching, warm=Warm(watch=True))

    def searcher_at(root: str) -> LocalSearcher:
        return LocalSearcher(kept_warm(codebase._replace(root=root)))

    exit_on_interrupt()
    if address:
        listener = listen_at(address, ", ".join(repos.members) if repos else codebase.root)

    from codeq.mcp_server import transports
    from codeq.mcp_server.guard import Hosts
    from codeq.mcp_server.server import Service
    from codeq.mcp_server.trees import ClientTrees, Trees

    settle_process()
    if repos:
        trees = Trees(ReposSearcher(repos.changed(kept_warm)), notify)
    elif _needs_tree(request):
        trees = Trees(searcher_at(codebase.root), notify)
    else:
        trees = ClientTrees(searcher_at, codebase.folder, notify)
    service = Service(trees, request.tools, model, notify)
    with observing(Observer()):  # the terminal is not told of a client's work
        if address:
            hosts = Hosts(address.host, request.allow_host)
            asyncio.run(transports.serve_http(service, listener, digests, hosts))
        else:
            asyncio.run(transports.serve_stdio(service))
    os._exit(0)


HTTP = Option(
    "http",
    ("--http",),
    "Listen here, at /mcp. Clients must send the token in CODEQ_TOKEN.",
    metavar="HOST:PORT",
)
ALLOW_HOST = Option(
    "allow_host",
    ("--allow-host",),
    "Another name by which clients reach this server, such as a proxy's.",
    metavar="NAME",
    many=True,
)
TOOLS = Option(
    "tools",
    ("--tools",),
    "core lists only the few tools that a coding agent needs. Default: all.",
    choices=("all", "core"),
)

MCP = Operation(
    "mcp",
    "Serve the answering commands to coding agents over MCP, on standard streams or HTTP.",
    McpRequest,
    (
        HTTP,
        ALLOW_HOST,
        TOOLS,
        ROOT._replace(
            help="A folder or a git URL. Default: the client's root, else the enclosing git work "
            "tree, else this folder."
        ),
        REPO,
        REF,
        NO_INDEX,
        *MATCHING_OPTIONS,
        *MODEL_OPTIONS,
    ),
    ("codeq mcp --tools core", "codeq mcp --http 127.0.0.1:8765 --root ../shop"),
    _serve,
    as_it_is,
    answers=False,
    budgeted=False,
    needs_tree=_needs_tree,
)
