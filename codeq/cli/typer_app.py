"""The Typer app, made from the declarations: help, and parsing whatever the fast path declines."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

import typer

from codeq import __version__
from codeq.cli.commands import COMMANDS, SEARCH
from codeq.core.errors import usage_error
from codeq.ops.declarations import Command, Option

_SETTINGS = {"help_option_names": ["--help", "-h"]}


def parse_with_typer(command: Command, arguments: list[str]) -> dict[str, Any] | None:
    """The options' values, or None if Typer has already answered, as it does to `--help`."""
    is_search = command is SEARCH.command
    name = "codeq" if is_search else f"codeq {command.name}"
    app = _app_for(command)
    if is_search and not set(_SETTINGS["help_option_names"]).isdisjoint(arguments):
        app, arguments = _overview(), ["--help"]
    try:
        parsed = app(arguments, prog_name=name, standalone_mode=False)
    except typer.TyperException as error:
        message = " ".join(error.format_message().split()).rstrip(".")
        raise usage_error(f"{message[:1].lower()}{message[1:]}; see `{name} --help`") from error
    if not isinstance(parsed, dict):
        return None
    return command.defaults() | {key: value for key, value in parsed.items() if value is not None}


def _app_for(command: Command) -> typer.Typer:
    app = _new_app()
    _add(app, command)
    return app


def _overview() -> typer.Typer:
    """The search's options together with the list of commands."""
    app, search = _new_app(), SEARCH.command
    options = tuple(option for option in search.options if option.flags)
    app.callback(
        help=search.summary,
        epilog=_examples(search),
        subcommand_metavar="[PATH]... | COMMAND [ARGS]...",
    )(_function(options, is_search=True))
    for entry in COMMANDS.values():
        _add(app, entry.command)
    return app


def _new_app() -> typer.Typer:
    return typer.Typer(
        add_completion=False, pretty_exceptions_enable=False, context_settings=_SETTINGS
    )


def _add(app: typer.Typer, command: Command) -> None:
    function = _function(command.options, command is SEARCH.command)
    app.command(
        command.name, help=command.summary, epilog=_examples(command), context_settings=_SETTINGS
    )(function)


def _examples(command: Command) -> str:
    return "\n".join(["[bold]Examples[/bold]", *command.examples])


def _function(options: tuple[Option, ...], is_search: bool) -> Callable[..., dict[str, Any]]:
    """A function whose signature declares the options, which is how Typer wants them."""

    def collect(**values: Any) -> dict[str, Any]:
        return {option.name: values[option.name] for option in options}

    parameters = [_parameter(option) for option in options]
    if is_search:
        text = "Show the version."
        version = typer.Option(False, "--version", help=text, callback=_version, is_eager=True)
        parameters.append(
            Parameter("version", Parameter.KEYWORD_ONLY, default=version, annotation=bool)
        )
    setattr(collect, "__signature__", Signature(parameters))  # noqa: B010
    collect.__annotations__ = {each.name: each.annotation for each in parameters}
    return collect


def _parameter(option: Option) -> Parameter:
    kind: Any = list[str] if option.many else option.type
    text = option.help + (f" One of: {', '.join(option.choices)}." if option.choices else "")
    metavar = option.metavar or ("" if option.type is bool else "NAME")
    if option.flags:
        default = typer.Option(
            False if kind is bool else None,
            *option.flags,
            help=text,
            metavar=metavar,
            show_default=False,
            rich_help_panel=option.panel,
        )
    else:
        default = typer.Argument(None, help=text, metavar=metavar, show_default=False)
    annotation = kind if kind is bool else kind | None
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"codeq {__version__}")
        raise typer.Exit
