"""`codeq ask`: the direct search, unless a model is named."""

from codeq.core.errors import usage_error
from codeq.core.limits import DEFAULT_MAX_STEPS, DEFAULT_TIMEOUT
from codeq.ops.declarations import Option, Values
from codeq.ops.searches import ASK


def _option(name: str, text: str, kind: type = str, metavar: str = "") -> Option:
    return Option(name, ("--" + name.replace("_", "-"),), text, kind, metavar, panel="Model")


# Each has a setting of the same name.
MODEL_OPTIONS = (
    _option("model", "Let this model explore and answer; any litellm name.", metavar="NAME"),
    _option("api_base", "The model's address.", metavar="URL"),
    _option("max_steps", f"Explore for at most N steps. Default: {DEFAULT_MAX_STEPS}.", int, "N"),
    _option(
        "timeout", f"Allow the model this long. Default: {DEFAULT_TIMEOUT:g}.", float, "SECONDS"
    ),
    _option("max_cost", "Spend at most this much.", float, "DOLLARS"),
)
NO_LLM = _option("no_llm", "Use the direct search, even if a model is named.", bool)
ASK_COMMAND = ASK.command._replace(options=(*ASK.command.options, *MODEL_OPTIONS, NO_LLM))


def model_choice(values: Values) -> Values | None:
    """The arguments for an `Agent`, from flags and then settings. None if no model is named."""
    from codeq.workspace.settings import load_settings

    for option in MODEL_OPTIONS:
        value = values[option.name]
        if isinstance(value, int | float) and not value > 0:
            raise usage_error(f"{option.flags[0]} must be above 0")
    if values["no_llm"]:
        return None
    settings = load_settings(None)
    choice = {
        name: getattr(settings, name) if values[name] is None else values[name]
        for name in (option.name for option in MODEL_OPTIONS)
    }
    return {name: value for name, value in choice.items() if value} if choice["model"] else None


def run_ask(values: Values) -> int:
    choice = model_choice(values)
    if choice is None:
        from codeq.cli.running import run_operation

        return run_operation(ASK, values)
    from codeq.cli.answering import answer_with_model

    return answer_with_model(values, choice)
