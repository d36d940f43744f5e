"""The built-in tags, and the libraries and file names that show each.

Every command checks these against the index, so they are one table and not in each framework's
module. `index.classify.tagging` applies them.
"""

from codeq.core.tuples import NamedTuple


class Handler(NamedTuple):
    """A function known by its parameters, since a library's import alone says too little."""

    libraries: str  # the file imports one of these, if any is given
    parameters: str  # a regex for all their names, joined by commas


class TagRule(NamedTuple):
    """Any one kind of evidence gives a file the tag. Lists are separated by spaces."""

    name: str
    description: str
    aliases: str = ""  # other names that `--tag` accepts
    subjects: str = ""  # more ways to name it in a question, separated by commas
    not_roles: str = "vendored"  # no file with one of these has the tag
    never: str = ""  # nor one whose path matches this regex
    # Sure evidence.
    role: str = ""  # every file with this role
    languages: str = ""  # every file of these languages
    names: str = ""  # a regex for the file's whole name, in lower case
    imports: str = ""  # libraries that are used for nothing else
    but_imports: str = ""  # names in those libraries that other code uses too
    wrappers: str = ""  # a regex for `module.name`, imported from the project's set-up of a library
    bases: str = ""  # a regex for types that the file's classes extend
    functions: str = ""  # a regex for names of which one is enough
    handlers: tuple[Handler, ...] = ()
    mostly_types: str = ""  # languages whose files count if they define little but types
    globs: tuple[str, ...] = ()
    # Hints, which mean something else in a file that fits `not_paths` or `not_imports`.
    sites: str = ""  # kinds of site that the file provides
    decorators: str = ""  # by their last name
    symbols: str = ""  # words in the names of its functions and types
    path_words: str = ""  # words of a folder's or the file's name
    folders: str = ""  # whole folder names, for words too common to count inside a name
    paths: str = ""  # a regex for a part of the path
    categories: str = "code"  # the kinds of language that hints of the path apply to
    not_paths: str = ""  # a regex
    not_imports: str = ""
    # A project's own words count in tests, which otherwise have only their path's, and in the
    # names of values.
    is_custom: bool = False


# Code that runs in a browser or draws a screen.
_SCREENS = (
    r"\.(?:[jt]sx|vue|svelte|razor|blade\.php)$|(?:^|/)(?:[Tt]emplates?|[Vv]iews)/.+\.php$"
    r"|(?:^|/)(?:assets|static|public|frontend|client|ui|src/main/webapp|wwwroot|components|hooks)"
    r"/(?!(?:.+/)?pages/api/).*\.[cm]?[jt]s$"
)

BUILT_IN = (
    TagRule(
        "api",
        "the code that serves routes and RPCs, and their definitions",
        aliases="routes endpoints",
        subjects="apis, api routes, api endpoints, rest api, rest endpoints, http endpoints",
        not_roles="vendored generated migration",
        languages="graphql protobuf",
        names=r"(?:views|urls)\.py|(?:openapi|swagger)\.(?:json|ya?ml)|(?:\+server|route)\.[jt]s",
        imports="""express router fastify koa @koa/router koa-router hono @hapi/hapi @trpc/server
            @apollo/server apollo-server fastapi.FastAPI fastapi.APIRouter flask.Flask flask_restful
            flask_restx.Resource rest_framework.views rest_framework.viewsets rest_framework.routers
            rest_framework.generics ninja starlette.routing aiohttp.web tornado.web sanic falcon
            bottle graphene strawberry github.com/go-chi/chi github.com/gorilla/mux axum.routing
            axum.Router org.springframework.web.bind.annotation.RestController
            io.ktor.server.routing sinatra grape Phoenix.Router Vapor""",
        wrappers=r".*\b[to]rpc\b.*\.(?:p|[a-z]\w*P)rocedure",
        bases=r"(?:Application|Abstract)Controller|ControllerBase|(?:\w+\.)*\w*(?:APIView|ViewSet)"
        r"|.+Grpc\w*\.\w+ImplBase|.+_grpc\.\w+Servicer|(?:\w+\.)?Unimplemented\w+(?:Server|Handler)"
        r"|(?:\w+\.)*(\w+)\.\1Base",
        handlers=(
            Handler("", r"_?req(?:uest)?,(?:res|reply)(?:,next)?"),
            Handler("django.http django.shortcuts", r"request(?:,.*)?"),
            Handler("net/http", r"(?:w|rw),(?:r|req)(?:,\w+)?"),
            Handler(
                "github.com/gin-gonic/gin github.com/labstack/echo github.com/gofiber/fiber",
                r"c|ctx",
            ),
            Handler(
                "google.golang.org/grpc connectrpc.com/connect", r"(?:ctx)?,(?:in|req|request)"
            ),
            Handler("@grpc grpc", r"call,callback"),
            Handler("tonic", r"(?:self,)?_?req(?:uest)?"),
        ),
        sites="route rpc",
        decorators="""get post put delete route api_view Get Post Put Delete Route GET POST PUT
            DELETE HttpGet HttpPost HttpPut HttpDelete GetMapping PostMapping PutMapping
            DeleteMapping RequestMapping""",
        # A folder of that name, unless it holds a whole service; or a file's last word.
        paths=r"(?i:^(?!.*\bapi/src/main/)(?:.*/)?(?:apis?|routes|routers|controllers|endpoints"
        r"|g?rpc|graphql|urls|(?:socket|http)[_-]?handlers)/"
        r"(?!(?:.+/)?(?:src|lib|internal|models?|utils?|helpers?)/|build\.gradle))"
        r"|(?:(?:^|[/._-])(?:api|routes|router|endpoints?|controller|viewsets?)"
        r"|[a-z](?:Api|Routes|Router|Endpoints?|Controller))(?:[._]?(?i:tests?|spec))?\.\w+$"
        r"|(?:^|/)(?:http|handlers)/[^/]+\.go$",
        not_paths=rf"{_SCREENS}|Controller\.(?:swift|mm?|dart)$|(?i:client)\.\w+$"
        r"|(?i:(?:^|/)(?:entity|entities|models?|repository|repositories|forms?)/)"
        r"|controllers?(?:/[^/]+)?\.go$",
        not_imports="""react vue vue-router @angular @hotwired/stimulus axios retrofit2 feign
            org.springframework.cloud.openfeign Refit""",
    ),
    TagRule(
        "ui",
        "components, pages, templates and styles",
        aliases="frontend gui",
        subjects="user interface, front end, ui components, components",
        languages="vue svelte html css",
        path_words="ui gui frontend widget widgets",
        not_roles="vendored generated",
        paths=r"(?i)(?:^|/)(?:components|pages|screens|layouts)/.+\.(?:[cm]?[jt]s|kt|swift|dart|cs|rb)$"
        r"|(?:^|/)(?:templates?|views)/.+\.php$",
        not_paths=r"(?:^|/)pages/api/",
        names=r".+\.(?:[jt]sx|razor|cshtml|xaml|blade\.php)",
        imports="""react react-dom react-native preact solid-js vue svelte @angular/core lit tkinter
            PyQt5 PyQt6 PySide6 textual streamlit SwiftUI UIKit AppKit javax.swing javafx
            androidx.compose android.widget System.Windows""",
        but_imports="react.createElement",  # as a server does, to render an email
    ),
    TagRule(
        "auth",
        "login, sessions, tokens and permission checks",
        aliases="authentication authorization authorisation",
        subjects="user authentication, user auth, authn",
        not_roles="vendored generated migration",
        # These sign in to other services, or authorize a payment.
        never=r"(?i)^(?!(?:.*/)?(?:auth\w*|security)/)(?:.*/)?"
        r"(?:integrations|payments?|billing|notif[\w-]+|connectors|transports|webhooks|http_?client)/"
        r"|(?:api_?client|usings|permissions_policy)\.\w+$",
        names=r"sessions?_?controller\.\w+|.+\.guard\.ts|ability\.rb",
        bases=r"(?:\w+\.)*(?:Voter|ApplicationPolicy|BasePermission|AuthorizationHandler)",
        functions=r"(?i)(?:authenticate|require|ensure)_?(?:user|admin|login|auth|logged_?in)!?"
        r"|authori[sz]e|login_?required|(?:verify|check|validate)_?(?:password|api_?key)",
        paths=r"(?:^|/)app/[Pp]olicies/",
        not_paths=r"(?:^|/)[_(]authenticated[+)]?/",  # a group of all the pages behind a login
        path_words="""auth authn authz authentication authenticate authenticator authorization
            authorisation authorize oauth oauth2 oidc saml sso jwt jwts login logout signin signup
            password passwords permission permissions rbac acl authenticatable authenticated
            webauthn mfa totp twofactor csrf""",
        imports="""jwt jose jsonwebtoken jwks-rsa express-jwt passport passport-local passport-jwt
            next-auth @auth @auth0 @clerk bcrypt bcryptjs argon2 passlib authlib oauthlib
            flask_login flask_jwt_extended fastapi.security github.com/golang-jwt/jwt
            github.com/coreos/go-oidc golang.org/x/crypto/bcrypt io.jsonwebtoken com.auth0
            org.springframework.security Microsoft.AspNetCore.Authentication
            System.IdentityModel.Tokens.Jwt Firebase.JWT devise omniauth""",
        symbols="""auth authenticate authenticated authentication authorize authorization authed
            jwt jwts login logout signin password bearer csrf haspermission checkpermission""",
    ),
    TagRule(
        "database",
        "models, migrations, queries and database connections",
        aliases="db sql",
        subjects="databases, database access, data access, persistence, database models, db models",
        never=r"Usings\.cs$",
        role="migration",
        languages="sql prisma",
        sites="table",
        not_paths=_SCREENS,
        path_words="""db database databases sql orm migration migrations dao postgres postgresql
            mysql sqlite sqlite3 mongo mongodb prisma""",
        folders="migrate repositories",
        imports="""sqlite3 apsw sqlalchemy sqlmodel alembic psycopg psycopg2 asyncpg pymysql MySQLdb
            pymongo motor peewee tortoise django.db.models django.db.migrations
            @prisma/client.PrismaClient @prisma/client.Prisma flask_sqlalchemy
            github.com/jmoiron/sqlx go.mongodb.org/mongo-driver org.springframework.jdbc
            typeorm sequelize knex mongoose mongodb pg mysql mysql2 better-sqlite3 drizzle-orm
            kysely database/sql gorm.io github.com/jackc/pgx diesel sqlx rusqlite sea_orm java.sql
            javax.persistence jakarta.persistence org.hibernate org.springframework.data.jpa
            org.springframework.data.repository org.springframework.data.mongodb
            org.springframework.data.jdbc org.springframework.data.r2dbc
            Microsoft.EntityFrameworkCore System.Data active_record Illuminate.Database Ecto
            Doctrine.DBAL Doctrine.ORM.Mapping Doctrine.ORM.QueryBuilder github.com/jinzhu/gorm""",
        symbols="db database sql migration",
        bases=r"ApplicationRecord|ActiveRecord\.Base|DbContext|(?:Jpa|Crud|ServiceEntity)Repository",
    ),
    TagRule(
        "test",
        "tests and their fixtures",
        aliases="tests",
        subjects="unit tests, specs, test suite",
        not_roles="",
        role="test",
        imports="""pytest unittest.TestCase vitest @jest/globals mocha ava node:test org.junit
            org.testng NUnit Xunit XCTest PHPUnit.Framework.TestCase gtest/gtest.h""",
    ),
    TagRule(
        "config",
        "settings, manifests, and the configuration of builds and tools",
        aliases="configuration settings",
        subjects="configs",
        not_roles="vendored migration",
        categories="code data",
        languages="toml ini yaml dotenv properties terraform dockerfile",
        path_words="config configs configuration conf settings cfg env",
        # A settings page or its handler.
        not_paths=r"\.(?:[jt]sx|vue|svelte|blade\.php|d\.ts)$|(?:[Cc]ontroller|/route)\.\w+$"
        r"|(?i:(?:^|/)(?:templates?|views|viewmodels|controllers?|components|entityconfigurations)/)",
        names=r"\.\w+rc(?:\.\w+)?|\.\w*ignore|\.gitattributes|(?:package|composer|deno|[jt]sconfig.*"
        r"|appsettings.*)\.json|setup\.py|go\.mod|pom\.xml|gemfile|.+\.(?:gradle|gradle\.kts|csproj)"
        r"|cmakelists\.txt|requirements.*\.txt|manifest\.in",
        imports="pydantic_settings decouple environ github.com/spf13/viper",
    ),
    TagRule(
        "lib",
        "shared libraries, utilities and helpers",
        aliases="utils library",
        subjects="utilities, utility, helpers, libraries, utility functions, helper functions",
        not_roles="",
        path_words="util utils utility utilities helper helpers",
        folders="lib libs common shared",
    ),
    TagRule(
        "docs",
        "documentation",
        aliases="doc documentation",
        subjects="readmes",
        not_roles="",
        role="docs",
    ),
    TagRule(
        "scripts",
        "shell scripts and developers' tools",
        aliases="script",
        languages="bash powershell batch fish make",
        folders="scripts script bin tools hack",
        # A part of the product, as Go's packages mostly are.
        not_paths=r"^(?:app|src|lib)/(?:.+/)?(?:[Tt]ools|api/scripts)/"
        r"|(?:^|/)tools/.+/(?!main\.go)[^/]+\.go$",
        names=r"manage\.py|(?:grunt|gulp|nox|fab)file\.\w+|rakefile|justfile",
    ),
    TagRule(
        "types",
        "type definitions, interfaces and stubs",
        aliases="type typings",
        subjects="type definitions, type declarations",
        folders="types typings typedefs interfaces",
        paths=r"(?:^|[/.])_?(?:types|typings|type_?defs|interfaces)\.\w+$",
        names=r".+\.(?:d\.[cm]?ts|pyi)",
        mostly_types="typescript",
    ),
)
