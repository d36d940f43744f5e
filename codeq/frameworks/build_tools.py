"""The commands that a project's manifests and task files offer."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from codeq.core.sites import COMMAND, Site
from codeq.frameworks.framework import Framework, Reader
from codeq.frameworks.keys import keys_in, value_of
from codeq.languages.common.source_file import SourceFile

_RECIPE = r"(?:(?:\n#.*+)*+\n[ \t]++@?(?P<runs>.*+))?"

_SCRIPT = r"((?:(?<![^/])scripts?/|^)[\w-]+\.(?:ba)?sh|(?<![^/])script/[\w-]+)$"
_TASK_RUNNERS = {
    "pdm.scripts": "pdm run",
    "pixi.tasks": "pixi run",
    "poe.tasks": "poe",
    "taskipy.tasks": "task",
}


class _Tool(NamedTuple):
    file: str  # a regex for how its path ends
    commands: str  # separated by ";". In each, `{name}` is what the regex or the key gives
    regex: str = r"\A"  # where the commands are declared; its group `runs` is what one runs
    keys: str | None = None  # or else the table whose keys they are


_TOOLS = (
    _Tool(r"package\.json", "npm run {name}", keys="scripts"),
    _Tool(r"composer\.json", "composer run {name}", keys="scripts"),
    _Tool(r"deno\.jsonc?", "deno task {name}", keys="tasks"),
    _Tool(r"Taskfile\.ya?ml", "task {name}", keys="tasks"),
    _Tool(r"pyproject\.toml", "{name}", keys="project.scripts"),
    _Tool(r"pyproject\.toml", "{name}", keys="tool.poetry.scripts"),
    _Tool(r"pyproject\.toml", "pytest", r'(?m)^\[tool\.pytest|"pytest[<>=~" ]'),
    _Tool(r"pytest\.ini", "pytest"),
    _Tool(r"setup\.cfg", "pytest", r"\[tool:pytest\]"),
    _Tool(r"tox\.ini", "pytest", r"(?m)^\[pytest\]"),
    _Tool(r"tox\.ini", "tox"),
    _Tool(r"noxfile\.py", "nox"),
    _Tool(
        r"manage\.py", "python manage.py runserver;python manage.py test", r"(?is)\A(?=.*django)"
    ),
    _Tool(
        r"(?:GNUm|[mM])akefile",
        "make {name}",
        rf"(?m)^(?P<name>\w[\w:-]*?) ?:(?![=:\w-]).*+{_RECIPE}",
    ),
    _Tool(
        r"\.?[jJ]ustfile",
        "just {name}",
        rf"(?m)^@?(?P<name>[a-z][\w-]*+)[^:\n]*+:(?!=).*+{_RECIPE}",
    ),
    _Tool(r"Procfile(?:\.dev)?", "{name}", r"(?m)^[\w-]++: *+(?P<name>.++)"),
    _Tool(r"(?:docker-)?compose\.ya?ml", "docker compose up", r"(?m)^services:"),
    _Tool(r"Dockerfile", "docker build .", r"(?m)^FROM "),
    _Tool(r"go\.mod", "go build ./...;go test ./..."),
    _Tool(r"main\.go", "go run .", r"(?m)^func main\("),
    _Tool(r"\.goreleaser\.ya?ml", "go run {name}", r"(?m)\bmain: *+(?P<name>\./[\w/-]++)$"),
    _Tool(r"Cargo\.toml", "cargo build;cargo test", r"(?m)^\[(?:workspace|package)\]"),
    _Tool(r"pom\.xml", "mvn package;mvn test"),
    _Tool(r"pom\.xml", "mvn spring-boot:run", "spring-boot-maven-plugin"),
    _Tool(r"settings\.gradle(?:\.kts)?", "gradle build;gradle test"),
    _Tool(
        r"build\.gradle(?:\.kts)?",
        "gradle bootRun",
        r"""(?:\bid[ (]["']org\.springframework|plugins\.spring)\.boot\b(?![.-]|.*apply.false)""",
    ),
    _Tool(r"[^/]+\.slnx?", "dotnet build;dotnet test"),
    _Tool(r"[^/]+\.csproj", "dotnet run", r"Sdk\.Web|<OutputType>Exe"),
    _Tool(r"mix\.exs", "mix compile;mix test"),
    _Tool(r"mix\.exs", "mix phx.server", r"\{:phoenix,"),
    _Tool(r"Gemfile", "bin/rails server", r"""gem ["']rails["']"""),
    _Tool(r"Gemfile", "bin/rails test", r"""(?s)\A(?!.*rspec)(?=.*gem ["']rails["'])"""),
    _Tool(r"Gemfile", "bundle exec rspec", r"""gem ["']rspec"""),
    _Tool(r"artisan", "php artisan serve"),
    _Tool(r"phpunit\.(?:dist\.)?xml(?:\.dist)?", "vendor/bin/phpunit"),
    _Tool(r"CMakeLists\.txt", "cmake -B build && cmake --build build", r"(?mi)^project ?\("),
    _Tool(r"Package\.swift", "swift build;swift test"),
    _Tool(r"pubspec\.yaml", "flutter run;flutter test", r"sdk: flutter"),
    _Tool(r"pubspec\.yaml", "dart test", r"(?ms)\A(?!.*sdk: flutter)(?=.*^ +test:)"),
    _Tool(r"foundry\.toml", "forge build;forge test"),
    _Tool(r"build\.sbt", "sbt compile;sbt test"),
    _Tool(r"build\.zig", "zig build"),
    _Tool(r"stack\.yaml", "stack build;stack test"),
)


def _reader(tool: _Tool) -> Callable[[SourceFile], Iterator[Site]]:
    def read(source: SourceFile) -> Iterator[Site]:
        seen: set[str] = set()
        for name, runs, line in _declared(source, tool):
            for each in tool.commands.split(";") if name not in seen else ():
                yield Site(COMMAND, each.replace("{name}", name), line, value=runs.strip("[{"))
            seen.add(name)

    return read


def _declared(source: SourceFile, tool: _Tool) -> Iterator[tuple[str, str, int]]:
    if tool.keys is not None:
        marks = (each for each in keys_in(source) if each.name == "internal")
        hidden = {each.container for each in marks if value_of(source, each) == "true"}
        keys = (each for each in keys_in(source, tool.keys) if each.qualified_name not in hidden)
        yield from ((each.name, value_of(source, each), each.line) for each in keys)
        return
    for found in re.finditer(tool.regex, source.text):
        groups, (line, _) = found.groupdict(), source.position(found.start())
        yield groups.get("name") or "", (groups.get("runs") or "").strip("\\ "), line


def _python_tasks(source: SourceFile) -> Iterator[Site]:
    """A task is a string, or a table with one."""
    tasks: dict[str, Site] = {}
    for key in keys_in(source):
        if found := re.fullmatch(r"tool\.(\w+\.\w+)\.([^\W_][\w:-]*)(\..+)?", key.qualified_name):
            runner = _TASK_RUNNERS.get(found[1])
            name = f"{runner} {found[2]}"
            site = tasks.setdefault(name, Site(COMMAND, name, key.line)) if runner else None
            if site and found[3] in (None, ".cmd", ".shell"):
                tasks[name] = site._replace(value=value_of(source, key).strip("[{"))
    return iter(tasks.values())


def _management(source: SourceFile) -> Iterator[Site]:
    """An application's own commands, which are run from its top folder."""
    name = source.path.rpartition("/")[2].removesuffix(".py")
    for each in source.facts.definitions:
        if each.qualified_name == "Command":
            yield Site(COMMAND, f"python manage.py {name}", each.line, form="manage.py")


def _program(source: SourceFile) -> Iterator[Site]:
    binary = re.search(r"src/bin/(?!main\.rs)([\w-]+)", source.path)
    yield Site(
        COMMAND, f"cargo run --bin {binary[1]}" if binary else "cargo run", 1, form="Cargo.toml"
    )


def _script(source: SourceFile) -> Iterator[Site]:
    """It is run from the folder that holds `scripts`."""
    if source.text.startswith("#!") and (found := re.search(_SCRIPT, source.path)):
        yield Site(COMMAND, f"./{found[1]}", 1, form=found[1])


def _artisan(source: SourceFile) -> Iterator[Site]:
    for found, line, _ in source.search_code(r"""protected \$signature = ["']([\w:-]++)"""):
        yield Site(COMMAND, f"php artisan {found[1]}", line, form="artisan")


def _rake(source: SourceFile) -> Iterator[Site]:
    names: dict[object, str] = {None: ""}
    for call, parent in source.nested_calls("namespace|task"):
        key, first = call.arguments.entries[0] if call.arguments.entries else (None, call.arguments)
        names[call] = f"{names[parent]}:{(key or first).string or (key or first).text}"
        if call.name == "task" and not call.receiver:
            yield Site(COMMAND, f"rake {names[call][1:]}", call.line, form="Rakefile")


FRAMEWORK = Framework(
    "Build tools",
    readers=(
        *(Reader(_reader(each), paths=f"(?:^|/){each.file}$") for each in _TOOLS),
        Reader(_python_tasks, paths=r"(?:^|/)pyproject\.toml$"),
        Reader(_management, paths=r"/management/commands/\w+\.py$"),
        Reader(_program, paths=r"(?:^|/)src/(?:main|bin/[\w-]+(?:/main)?)\.rs$"),
        Reader(_script, paths=_SCRIPT),
        Reader(_artisan, (r"protected \$signature = ",)),
        Reader(_rake, paths=r"(?:Rakefile|\.rake)$"),
    ),
    replaced=(("python manage.py test", "pytest"),),
    workspaces=("Cargo.toml", "pom.xml"),
    runners=(
        ("npm run", "pnpm-lock.yaml", "pnpm run"),
        ("npm run", "yarn.lock", "yarn run"),
        ("npm run", "bun.lock", "bun run"),
        ("pytest", "uv.lock", "uv run pytest"),
        ("pytest", "poetry.lock", "poetry run pytest"),
        ("python manage.py", "uv.lock", "uv run manage.py"),
        ("poe", "uv.lock", "uv run poe"),
        ("mvn", "mvnw", "./mvnw"),
        ("gradle", "gradlew", "./gradlew"),
    ),
)
