"""The frameworks that codeq knows. A module is imported when one of its languages is first met."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from codeq.languages.catalog import CODE

if TYPE_CHECKING:
    from codeq.frameworks.framework import Framework

UNKNOWN = "unknown"  # stands for the language of a text file that has none
_ANY = ""
_SERVERS = "csharp elixir go java javascript kotlin php python ruby rust typescript"

# Each module, with the languages whose files it reads.
MODULES = {
    "angular": "typescript",
    "aspnet": f"csharp {UNKNOWN}",
    "astro": "astro javascript typescript",
    "build_tools": _ANY,
    "bundler_aliases": "javascript typescript",
    "buses": "csharp go java javascript kotlin php python ruby svelte typescript vue",
    "constants": "csharp go java javascript kotlin php python rust typescript",
    "custom_elements": "javascript typescript",
    "described_requests": "go javascript typescript",
    "django": "python",
    "django_rest": "python",
    "entity_framework": "csharp",
    "environment": _ANY,
    "events": "csharp java javascript kotlin python typescript",
    "express": "javascript typescript",
    "fastapi": "python",
    "fastify": "javascript typescript",
    "flask": "python",
    "forms": "html",
    "gin": "go",
    "glob_imports": "astro javascript svelte typescript vue",
    "go_commands": "go",
    "go_embed": "go",
    "go_http": "go",
    "graphql": "go graphql java javascript kotlin python ruby typescript",
    "grpc": "cpp csharp go java javascript kotlin php protobuf python ruby rust scala typescript",
    "hardhat": "javascript typescript",
    "hono": "javascript typescript",
    "http_clients": "csharp go java javascript kotlin php python ruby rust svelte typescript vue",
    "jax_rs": "java kotlin xml",
    "job_objects": "javascript typescript",
    "koa": "javascript typescript",
    "laravel": "php",
    "lombok": "java",
    "model_signals": "python",
    "mybatis": "xml",
    "nestjs": "javascript typescript",
    "nextjs": "javascript typescript markdown",
    "node_queues": "javascript typescript",
    "nuxt": "javascript typescript vue",
    "orms": f"{_SERVERS} prisma",
    "page_requests": "javascript php svelte typescript vue",
    "phoenix": "elixir",
    "php_jobs": "php",
    "pinia": "javascript typescript vue",
    "python_commands": "python",
    "python_tasks": "python",
    "query_builders": "javascript php typescript",
    "rails": "ruby",
    "react": "javascript typescript",
    "remix": "javascript typescript",
    "request_hooks": "python",
    "route_names": "javascript php python ruby svelte typescript vue",
    "ruby_globs": "ruby",
    "ruby_jobs": "ruby",
    "runner_setup": _ANY,
    "rust_web": "rust",
    "schedules": _ANY,
    "search_paths": "python",
    "serde": "rust",
    "settings_libraries": f"{_SERVERS} json properties yaml",
    "spring": "java kotlin properties yaml",
    "sql_queries": " ".join(sorted({*CODE, "sql", "xml"})),
    "sqlalchemy": "python",
    "stimulus": "html javascript ruby typescript",
    "sveltekit": "javascript svelte typescript",
    "symfony": "php yaml",
    "tables": _ANY,
    "template_tags": "python",
    "trpc": "javascript svelte typescript vue",
    "ts_rest": "javascript typescript",
    "unread": f"{_SERVERS} haskell scala swift",
    "vuex": "javascript typescript vue",
    "workers": "csharp elixir go java kotlin",
}


@cache
def frameworks(language: str | None = None) -> "tuple[Framework, ...]":
    """Those of a language, or all."""
    return tuple(
        import_module(f"codeq.frameworks.{name}").FRAMEWORK
        for name, languages in MODULES.items()
        if language is None or languages == _ANY or language in languages.split()
    )
