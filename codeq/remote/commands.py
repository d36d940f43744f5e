"""Runs an answering command on a server."""

import json

from codeq.core.errors import CodeqError, usage_error
from codeq.core.observer import observer
from codeq.ops.declarations import Command, Values
from codeq.ops.execution import Outcome, check_values
from codeq.ops.tools import is_local
from codeq.remote.connection import Connection
from codeq.remote.wire import RUN_METHOD, packed

_CHOSEN_BY_THE_SERVER = ("root", "ref", "no_index", "no_ignore")


def connection_for(values: Values) -> Connection:
    for name in _CHOSEN_BY_THE_SERVER:
        if values.get(name) not in (None, False):
            flag = "--" + name.replace("_", "-")
            raise usage_error(f"{flag} cannot go with --remote: the server chooses its files")
    return Connection(values["remote"])


def run_remotely(connection: Connection, command: Command, values: Values, colour: bool) -> Outcome:
    """What the command gives when it is run at the server's root, errors included."""
    values = {**command.defaults(), **values}
    check_values(command, values)
    # Only what was given is sent, so a server of an earlier version can answer what it knows.
    given = {
        option.name: values[option.name]
        for option in command.options
        if not is_local(option) and values[option.name] != option.default
    }
    request = {"command": command.name, "options": given, "colour": colour}
    result = connection.request(RUN_METHOD, packed(request))
    observer().step("asked the server")
    try:
        reply = json.loads(result["packed"])
        if "error" in reply:
            raise CodeqError(str(reply["error"]["code"]), str(reply["error"]["message"]))
        return Outcome(str(reply["text"]), tuple(map(str, reply["notices"])), int(reply["status"]))
    except (ValueError, LookupError, TypeError) as error:
        raise connection.failure() from error
