"""A site: a line that provides or consumes something which is known by name across languages."""

from codeq.core.tuples import NamedTuple

ROUTE = "route"
MOUNT = "mount"  # puts the routes of its target below a path
ROUTER = "router"  # makes its target, a router whose paths all start the same way
CONSTANT = "constant"  # names a string that a path may be made of
SETTING = "setting"
SETTING_READ = "setting-read"  # through an object that stands for the module of settings
BOUND_FIELD = "bound-field"  # a setting goes into its target's member, whose type is named
TABLE = "table"
TABLE_USE = "table-use"  # SQL names it, here in lower case
TABLE_MODEL = "table-model"  # its target is the model of this table, or else of `value`, if any
COMMAND = "command"  # a way to run, build or test the project
# The name of its target in a program's group `router`. `value` runs a program that has no script.
SUBCOMMAND = "subcommand"
BINDING = "binding"  # a file that is not code supplies or uses the symbol with this full name
SETUP = "setup"  # a file, or a function of its own file, that a runner runs around each test
REQUEST_HOOK = "request-hook"  # its target runs, or lists what runs, for each request
TEMPLATE_TAG = "template-tag"  # templates call its target by this name, as a tag or a filter
UNREAD = "unread"  # the file uses a framework whose routes are not read
HTTP_CALL = "http-call"  # code sends one over HTTP
LINK = "link"  # a server hands a page the URL of the route named `value`, under this key
FOLLOWS_REDIRECTS = "follows-redirects"  # a test's client is told to
TEST_CLIENT = "test-client"  # a file's first request through one, whatever its URL
BASE_URL = "base-url"  # a path that a client puts before its requests' own
RPC = "rpc"  # a contract's method; also the form of a route that leads to one
SERVICE = "service"  # serves a contract's service, or with `value` one method; or makes a client
STUB = "stub"  # the file was generated from this contract
FIELD = "field"  # a query or a mutation of a graph's schema
PROCEDURE = "procedure"  # a function that clients call by the name which routers give it
REGISTRATION = "registration"  # its `router` has its target, a procedure or a router, by this name
DESCRIPTION = "description"  # the methods and the path of a route whose handler is elsewhere
# These two are named for their key. `value` is the name that gives the key, if no string does.
TASK, EVENT = "task", "event"
# The form of these two is "save" or "delete".
MODEL_HOOK = "model-hook"  # its target runs when that is done to a row of the model `value`
MODEL_WRITE = "model-write"  # a call does that to `value`, which may be a row or a query
STORE_ACTION = "store-action"  # of a front end's store; `value` says which sort
STORE_MODULE = "store-module"  # the names of its target's actions start with this one
ABILITY = "ability"  # a permission, which its target decides; `value` is what it is about
PAGE_ACTION = "page-action"  # names a script, whose method `value` a page runs on an event
QUEUE = "queue"  # `value` is the variable that holds it
DEFERRED = "deferred"  # a plain call of its target only queues it
SCHEDULE = "schedule"  # `value` says when its target, or the task of this name, runs

DECLARED = "declared"  # the form of a field in its schema
AS_WRITTEN = "as written"  # that of a schema which keeps its fields' names in snake case
COMPUTED = "computed"  # the form of a mount of what a call gives; `value` names the function
# Those of a mount of each file below the folder `target.file`. The second adds subfolders' names.
FOLDER, FOLDERS = "folder", "folders"
DESCRIBED = "described"  # the form of a route whose description `value` names
WRAPPED = "wrapped"  # the form of a request whose client may have a base URL
GROUP = "group"  # that of a subcommand which only holds others, or only names one
NAMESPACED = "namespaced"  # that of an action whose name counts only inside its module
BY_NAME = "by-name"  # that of one whose URL is built from a route's name
GIVEN = "given"  # that of one whose URL is in a variable, for which it is named
ON_DEMAND = "on demand"  # that of a task which is no job unless it is scheduled, as a command

PROVIDES, CONSUMES = "provides", "consumes"
INHERITED = "inherited"  # the role of an abstract type, whose subtypes provide it

# The forms of a setting. An example is a variable that a file such as `.env.example` lists.
ENVIRONMENT, CONFIGURATION, EXAMPLE = "environment", "configuration", "example"
FLAG = "flag"  # that of a setting which is given on the command line
# Those of a table, besides "" where it is created. By convention, a model's name implies it.
MODEL, CONVENTION, DROPPED, RENAMED = "model", "convention", "dropped", "renamed"

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
REQUEST = rf"(?:(?:{'|'.join(METHODS)}|ANY)\|?)++ /"  # how a route's name starts
# In the prefix of a type, it stands for the `value` of a route that a subtype declares.
SUBTYPE = "{subtype}"
FALLBACK = "fallback"  # the form of such a route that counts only if it inherits no prefix
UNKNOWN_PROGRAM = "…"  # starts a subcommand whose program was not found
# Stands between a function's name and that of a router inside it.
LOCAL = "/"
# Starts the name of a router that belongs to no one file: a whole application's.
SHARED = "@"


class Segment(NamedTuple):
    """A part of a URL pattern."""

    text: str
    line: int  # 0 if the framework adds it
    is_regex: bool = False
    constants: tuple[str, ...] = ()  # whose values, perhaps from other files, replace `{name}`
    keeps_slash: bool = False  # "/" alone is not the same as ""


class Target(NamedTuple):
    """The code that a site names. Other files change, so it is looked up only when asked for."""

    names: tuple[str, ...] = ()  # dotted names as its own file has them, the likeliest first
    module: str = ""  # an import's specifier
    file: str = ""  # how the path ends that a convention gives it
    member: str = ""  # its name inside the type or the file that the others give
    line: int = 0  # of `member`, if that is defined in the site's own file
    is_wrapped: bool = False  # the names are those of a handler, its middleware and their options
    # If set, there is no such route unless the type has `member` or one of these supertypes.
    supplied_by: tuple[str, ...] | None = None


class Site(NamedTuple):
    kind: str
    name: str  # "" if it is computed
    line: int
    column: int = 1
    role: str = PROVIDES
    target: Target = Target()
    # These are for routes, mounts and routers.
    segments: tuple[Segment, ...] = ()  # what its own file says of the path, outermost first
    router: str = ""  # whose it is
    methods: tuple[str, ...] = ()  # none for any
    ignores_case: bool = False
    takes_format: bool = False  # an ending such as .json may follow
    is_file: bool = False  # the file's own path spells it
    replaces_prefix: bool = False  # a mount's path stands in for the router's own
    argument: int | None = None  # where the router is passed to the target, which adds routes
    needs_mount: bool = False  # it is a route only if something mounts its router
    requires: tuple[str, ...] = ()  # a manifest's name; its dependencies that will do, with spaces
    exempt: tuple[str, ...] = ()  # globs of the paths that go without a router's prefix
    route_name: str = ""  # which code may give in place of the path; a mount's starts its routes'
    defaults: tuple[str, ...] = ()  # parameters that a request may leave off the path's end
    # The rest is for other kinds.
    form: str = ""  # which sort of its kind it is
    # A setting's default, a table's new name, what a command runs, or where a setup's path starts.
    value: str = ""


def module_of(path: str) -> str:
    """What stands above `src`. Each module has a `SHARED` router of its own."""
    module, src, _ = f"/{path}".partition("/src/")
    return module if src else ""
