"""`codeq mcp`."""

import os
from typing import NoReturn

from codeq.cli.asking import MODEL_OPTIONS, NO_LLM, model_choice
from codeq.core.errors import usage_error
from codeq.ops.declarations import Command, Option, Values
from codeq.ops.options import NO_INDEX, REF, ROOT

MCP = Command(
    "mcp",
    "Serve the answering commands to coding agents over MCP, on standard streams or HTTP.",
    (
        Option(
            "http",
            ("--http",),
            "Listen here, at /mcp. Clients must send the token in CODEQ_TOKEN.",
            metavar="HOST:PORT",
        ),
        Option(
            "allow_host",
            ("--allow-host",),
            "Another name by which clients reach this server, such as a proxy's.",
            metavar="NAME",
            many=True,
        ),
        ROOT,
        REF,
        NO_INDEX,
        *MODEL_OPTIONS,
        NO_LLM,
    ),
    ("codeq mcp", "codeq mcp --http 127.0.0.1:8765 --root ../shop"),
)


def serve(values: Values) -> NoReturn:
    import asyncio
    import gc
    import logging
    import signal

    from codeq.cli.running import codebase_for
    from codeq.cli.terminal import notify
    from codeq.index.warm import Warm
    from codeq.mcp_server.listening import ENDPOINT, Address
    from codeq.remote import wire

    address = None if values["http"] is None else Address.parse(values["http"])
    if values["allow_host"] and address is None:
        raise usage_error("--allow-host needs --http")
    token = wire.token() if address else ""
    model, codebase = model_choice(values), codebase_for(values)._replace(warm=Warm(watch=True))
    # Threads may be deep in a search or blocked on standard input, and the index survives a kill.
    signal.signal(signal.SIGINT, lambda *_: os._exit(130))
    if address:
        listener = address.listen()
        if address.warning:
            notify(address.warning)
        address = address._replace(port=listener.getsockname()[1])
        notify(f"serving {codebase.root} at http://{address}{ENDPOINT}")

    from codeq.mcp_server import transports
    from codeq.mcp_server.guard import Hosts
    from codeq.mcp_server.server import Service

    logging.basicConfig(level=logging.ERROR, format="codeq: error: %(message)s")
    gc.freeze()
    gc.set_threshold(20_000)  # unlike a single run, a server must collect its cycles
    service = Service(codebase, model, notify)
    if address:
        hosts = Hosts(address.host, values["allow_host"])
        asyncio.run(transports.serve_http(service, listener, token, hosts))
    else:
        asyncio.run(transports.serve_stdio(service))
    os._exit(0)
