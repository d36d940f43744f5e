"""Web frameworks whose routes are not read, so that an inventory can say what it lacks."""

import re
from collections.abc import Iterator

from codeq.core.sites import UNREAD, Site
from codeq.frameworks.framework import Framework, Reader
from codeq.languages.common.source_file import SourceFile

# How an import of each starts.
_IMPORTS = {
    "AdonisJS": "@adonisjs/core",
    "aiohttp": "aiohttp.web",
    "Akka HTTP": "akka.http",
    "Beego": "github.com/beego/beego",
    "Bottle": "bottle",
    "CakePHP": "Cake.Routing",
    "CherryPy": "cherrypy",
    "Falcon": "falcon",
    "Feathers": "@feathersjs/feathers",
    "Grape": "Grape::API",
    "hapi": "@hapi/hapi",
    "Javalin": "io.javalin",
    "Ktor": "io.ktor.server.routing",
    "Litestar": "litestar",
    "Medusa": "@medusajs/framework",
    "Micronaut": "io.micronaut.http.annotation",
    "oRPC": "@orpc/server",
    "Play": "play.api.mvc",
    "Poem": "poem",
    "Pyramid": "pyramid",
    "routing-controllers": "routing-controllers",
    "Servant": "Servant",
    "Sinatra": "sinatra",
    "Slim": "Slim.Factory",
    "Spring's Kotlin DSL": "org.springframework.web.reactive.function.server.router",
    "Spring's coroutine DSL": "org.springframework.web.reactive.function.server.coRouter",
    "SolidStart": "@solidjs/start",
    "TanStack Start": "@tanstack/react-start",
    "Tornado": "tornado.web",
    "tsoa": "tsoa",
    "Vapor": "Vapor",
    "Vert.x": "io.vertx.ext.web",
    "Warp": "warp",
    "Yii": "yii.web",
}
_BY_WORDS = {tuple(re.findall(r"\w+", start)): name for name, start in _IMPORTS.items()}
_FIRST_WORDS = {words[0] for words in _BY_WORDS}


def _imported(source: SourceFile) -> Iterator[Site]:
    seen: set[str] = set()
    for each in source.facts.imports:
        words = tuple(re.findall(r"\w+", f"{each.specifier} {each.name}"))
        if not words or words[0] not in _FIRST_WORDS or each.specifier.startswith("."):
            continue
        for start, name in _BY_WORDS.items():
            if words[: len(start)] == start and name not in seen:
                seen.add(name)
                yield Site(UNREAD, name, each.line, each.column)


FRAMEWORK = Framework("Other web frameworks", readers=(Reader(_imported, paths=r"\.\w+$"),))
