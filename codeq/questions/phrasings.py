"""The ways people put questions, as data. `questions.intents` says what each kind means.

A phrasing must match the whole question, once its politeness and question mark are gone. Questions
that reach this table are short, and no pattern repeats a part that can match in several ways.
"""

from codeq.core.tuples import NamedTuple


class Phrasing(NamedTuple):
    kind: str
    # The question must have a word of each list (lists are joined by " + "), so that few patterns
    # are ever compiled.
    cues: str
    pattern: str  # `{name}` stands for an entry of PARTS


PARTS = {
    "symbol": r"(?:the )?(?P<before>{noun} )?(?P<mark>[`'\"])?(?P<subject>[\w$][\w$.:#/-]*[!?]?)"
    r"(?P<brackets>\(\))?{quote}(?P<after> {noun})?",
    "noun": r"(?:function|method|class|type|interface|struct|enum|trait|constant|variable|symbol"
    r"|hook|component|macro|decorator|helper|setting|env var|environment variable|option)",
    "file": r"(?:the )?(?:file |module )?{quote}(?P<subject>[^\s`'\"]+){quote}"
    r"(?: file| module| package| library)?",
    "target": r"(?:the )?(?P<before>(?:file|module|function|method|class) )?(?P<mark>[`'\"])?"
    r"(?P<subject>[^\s`'\"(]+)(?P<brackets>\(\))?{quote}"
    r"(?P<after> (?:file|module|folder|function|method|class))?",
    "caller": r"(?:the )?(?:function |method |route )?{quote}"
    r"(?P<subject>(?:(?:get|post|put|patch|delete) )?[^\s`'\"(]+)(?:\(\))?{quote}"
    r"(?: function| method| route| endpoint)?",
    "goal": r"(?:the )?(?:function |method )?{quote}(?P<goal>[^\s`'\"(]+)(?:\(\))?{quote}"
    r"(?: function| method)?",
    "quoted": r"(?P<mark>[`'\"])(?P<subject>.+)(?P=mark)",
    "quote": r"[`'\"]?",
    "thing": r"(?:the |an? )?(?P<subject>.+?)",
    "who": r"(?:who|what|which|where)(?: else)?"
    r"(?: (?:other )?(?:files?|code|modules?|functions?|places?))?(?: do we)?",
    "where": r"(?:where(?:'s| is| are)?|(?:in )?(?:which|what) files? (?:is|are))",
    "files": r"(?:the |all |every |any )*(?:files?|code|places?|lines?|modules?|everything)",
    "which": r"(?:{files}|{who})(?: that| which)?",
    "all": r"(?:where are |what are |which are |which |what )?(?:the |all of |all |every )*",
    "project": r"(?:this|the) (?:project|repo|repository|codebase|code base|app|application|library"
    r"|program|code)",
    "auth": r"(?:the |user )?(?P<subject>auth(?:[nz]|entication|ori[sz]ation)?"
    r"(?:(?: and | & |/)auth(?:z|ori[sz]ation))?|(?:log|sign)(?:ging|ing)?[ -]?in|access control"
    r"|permissions?(?= check| (?:are )?(?:checked|enforced)))"
    r"(?: (?:logic|code|flow|checks?|checking|implementation))?",
    "within": r" (?:of|in|under|for) (?:the )?{quote}(?P<folder>[^\s`'\"]+){quote}"
    r"(?: folder| directory| package| app| service| module)?",
    "change": r"(?:chang|modif|edit|remov|delet|renam|touch|refactor|updat)[a-z]*",
    "request": r"(?:the )?(?:route |url |endpoint |path |requests? to )?{quote}"
    r"(?P<subject>(?:(?:get|post|put|patch|delete|head|options) )?(?:https?:/)?/[^\s`'\"]*){quote}"
    r"(?: http/[\d.]+| route| url| endpoint| requests?)?",
}

POLITENESS = (
    r"^(?:(?:please|can you|could you|would you|i want to|i need to|help me|tell me|show me|show"
    r"|give me|list(?= all| the| every| \S+ files| files)|find me|find|locate|look for)[ ,]+)+"
)

_AUTH = """auth authn authz authentication authenticate authenticated authorization authorisation
    authorized authorised login signin log sign logging signing logged signed access permission
    permissions"""
_USES = "use uses using call calls calling reference references referencing invokes instantiates"
_CHANGES = """change changing changes changed modify modifying edit editing remove removing delete
    deleting rename renaming touch touching refactor refactoring update updating"""

_CHANGED = "changed modified edited touched added introduced removed renamed"
_PAST = _CHANGED.replace(" ", "|")
# Cues and patterns, in the past tense only: "when is a user removed?" is about what the code does.
_HISTORY = {
    f"who + {_CHANGED} wrote rewrote": (
        rf"who (?:last |has |first )?(?:{_PAST}|(?:re)?wrote) IT(?<!,)"
        r"(?: last)?(?:,? and (?:why|when))?"
    ),
    f"why when + was were has have + {_CHANGED} written rewritten": (
        r"(?:why|when)(?: and why)? (?:was|were|has|have) IT(?: been)?(?: last| first)?"
        rf" (?:{_PAST}|(?:re)?written)"
    ),
    "did + change": r"(?:why|when|how) did IT(?: last)? change",
    "did + we they you": (
        r"(?:why|when) did (?:we|they|you) (?:change|add|introduce|remove|rewrite|rename) IT"
    ),
    "git commit + history": r"(?:what(?:'s| is) )?(?:the )?(?:git|commit) history (?:of|for) IT",
    f"commits + {_CHANGED}": rf"(?:which|what) commits (?:{_PAST}) IT",
}

# The words for each kind that `list` takes: its cues, and a pattern.
_INVENTORIES = {
    "routes": (
        "endpoints routes urls",
        r"(?!^api routes$)(?:(?:api|http|rest|web) ){0,2}(?:endpoints|routes|urls)",
    ),
    "settings": (
        "settings options keys",
        r"(?:config(?:uration)? )?settings|config(?:uration)? (?:options|keys)",
    ),
    "tables": ("tables", r"(?:(?:database|db) )?tables"),
    "commands": ("commands scripts targets", r"commands|(?:npm )?scripts|make targets"),
    "rpcs": (
        "rpcs grpc graphql",
        r"rpcs|grpc (?:methods|services|calls)|graphql (?:fields|operations|resolvers|api)",
    ),
    "jobs": ("jobs tasks workers", r"(?:(?:background|scheduled|cron) )?(?:jobs|tasks|workers)"),
    "unused": ("unused dead", r"(?:unused|dead) (?:code|functions|methods|exports|symbols)"),
}
_EVERY = (
    r"(?:list |what are |which are |(?:is|are) there (?:any )?)?(?:the |all of |all |every )*"
    r"(?:available )?(?:IT)(?: (?:of|in) {project}|{within})?"
    r"|(?:what|which) (?:IT) (?:are there|exist|are (?:available|defined|exposed)"
    r"|can i (?:run|set|use)|(?:does|do) (?:it|we|this|{project}|the (?:api|server|database))"
    r" (?:have|expose|serve|offer|define|use))(?: (?:here|in {project}))?"
)
_HOW_TO = r"how (?:do (?:i|you|we)|can i|to) (?:IT)(?: locally)?"
_THIS = r"(?: (?:it|this|{project}|the (?:dev |development )?server))"
_KINDS_OF_TEST = r"e2e|end[ -]to[ -]end|integration|acceptance|functional|smoke|browser"
_COMMANDS = {
    "test": r"run (?:the |all |its )*(?:unit |(?P<folder>[\w./-]+) )??(?:tests|test suite)"
    rf"|test{_THIS}",
    "lint": rf"run the linters?|lint{_THIS}?",
    "build": rf"(?:build|compile){_THIS}?",
    "run": rf"(?:run|start|launch){_THIS}",
}

PHRASINGS = (
    *(
        Phrasing(f"list-{kind}", cues, _EVERY.replace("IT", words))
        for kind, (cues, words) in _INVENTORIES.items()
    ),
    *(
        Phrasing(
            "routes-about",
            "endpoints",
            r"(?:list |what are |which are )?(?:the |all of |all )*" + words,
        )
        for words in (
            r"(?:api )?endpoints (?:for|of|about) (?:the )?(?P<subject>[\w/-]+(?: [\w-]+)?)",
            r"(?!(?:wh\w+|how|the|all|list) )(?P<subject>[\w/-]+(?: [\w-]+)??)(?: api)? endpoints",
        )
    ),
    Phrasing(
        "resolver",
        "mutation query subscription + who what which where",
        r"(?:(?:{who}|(?:which|what) resolver) (?:handles|resolves|serves|implements)"
        r"|{where}(?: the resolver (?:for|of))?) (?:the )?{quote}(?P<subject>\w+){quote}"
        r" (?:graphql )?(?:mutation|query|subscription)(?: handled| resolved| implemented)?",
    ),
    Phrasing(
        "list-fields",
        "graphql + queries mutations subscriptions",
        r"(?:list |what are |which are |what |which )?(?:the |all |available )*"
        r"graphql (?P<subject>queries|mutations|subscriptions)(?: are there| exist)?",
    ),
    Phrasing(
        "list-jobs",
        "background schedule periodically + what which",
        r"(?:what|which)(?: code| jobs| tasks| work)? (?:runs?|is run|happens)"
        r" (?:in the background|on a schedule|periodically)",
    ),
    Phrasing(
        "services",
        "service services + call calls talk talks communicate depend",
        r"(?:{who}|(?:which|what) services?) (?:calls?|talks? to|depends? on)"
        r" (?:which(?: service)?|what|this service|each other)"
        r"|how do (?:the )?services (?:communicate|(?:talk to|call) each other)",
    ),
    Phrasing(
        "service-callers",
        "service + call calls talk talks use uses",
        r"(?:{who}|(?:which|what) services?) (?:calls?|talks? to|uses?)"
        r" (?:the )?(?P<subject>[\w-]+(?: [\w-]+)?) service",
    ),
    Phrasing(
        "list-unused",
        "unused dead never",
        r"(?:what|which)(?: code| functions)? (?:is|are) (?:unused|dead|never (?:used|called))",
    ),
    Phrasing(
        "how-to-test-some",
        "how + run",
        _HOW_TO.replace("IT", rf"run (?:the |all )*(?P<subject>{_KINDS_OF_TEST}) tests"),
    ),
    *(
        Phrasing(
            f"how-to-{purpose}",
            "how + run start launch test lint build compile",
            _HOW_TO.replace("IT", words),
        )
        for purpose, words in _COMMANDS.items()
    ),
    Phrasing(
        "literal",
        "\" ' ` + contain contains containing with mention mentions mentioning has have include "
        "includes including match matches matching grep search occurrences appear occur",
        r"(?:{which} (?:contain(?:s|ing)?|with|mention(?:s|ing)?|ha(?:s|ve)|includ(?:es?|ing)"
        r"|match(?:es|ing)?)|(?:grep|search)(?: for)?|(?:all )?occurrences of|where does)"
        r"(?: the (?:text|string|word|phrase))? {quoted}(?: appear| occur| in them)?",
    ),
    Phrasing(
        "error-handling",
        "error errors exception exceptions try + files file code places blocks catch except",
        r"{which} (?:with|ha(?:s|ve)|do(?:es)?|us(?:es?|ing)|contain(?:s|ing)?)"
        r" (?:(?:error|exception)[ -]handling|try[ /-]+(?:catch|except)(?: blocks?)?)"
        r"|{which} (?:handl(?:es?|ing)|catch(?:es|ing)?) (?:errors|exceptions)"
        r"|{all}(?:try[ /-]+(?:catch|except)(?: blocks?)?|(?:error|exception)[ -]handling files)",
    ),
    Phrasing(
        "literal",
        "contain contains containing mention mentions mentioning grep occurrences",
        r"(?:{which} (?:contain(?:s|ing)?|mention(?:s|ing)?)|grep for"
        r"|(?:all )?occurrences of)(?: the (?:text|string|word))? (?P<subject>\S+)",
    ),
    Phrasing(
        "hooks",
        "hooks",
        r"{all}(?:react )?(?:components?|files?)(?: that| which)?"
        r" (?:us(?:es?|ing)|with|call(?:ing)?) (?:react )?hooks|where are react hooks used",
    ),
    Phrasing(
        "environment",
        "env environment + var vars variables",
        r"{all}env(?:ironment)? var(?:iable)?s(?: (?:are|does|do) (?:it |we |i |{project} )?"
        r"(?:there|used?|read|need(?:ed)?|required?)(?: here)?)?",
    ),
    Phrasing(
        "table",
        "table + where which what",
        r"{where} (?:the )?{quote}(?P<subject>\w+){quote} table(?: defined| declared| created)?",
    ),
    Phrasing(
        "table-users",
        "table + who what which where",
        r"(?:{who} (?:uses?|quer(?:y|ies)|reads?(?: from)?|writes?(?: to)?|touch(?:es)?|updates?"
        r"|access(?:es)?)|{where}(?=.* table \w))"
        r" (?:the )?{quote}(?P<subject>\w+){quote} table(?: used| queried| read| written(?: to)?)?",
    ),
    Phrasing(
        "version",
        "version + what which",
        r"(?:what|which) version of (?P<subject>\w[\w./-]*)"
        r"(?: (?:is|does|do) (?:it |we |i |{project} )?(?:used?|need(?:ed)?|required?))?",
    ),
    Phrasing(
        "model",
        "model table entity + where which what",
        r"{where} (?:the )?{quote}(?P<subject>\w+){quote} (?:model|table|entity)"
        r"(?: defined| declared| created)?",
    ),
    Phrasing(
        "subtypes",
        "implements implement extends extend subclasses inherit inherits implementations subtypes",
        r"(?:(?:who|what|which)(?: class(?:es)?| types?| structs?)?"
        r" (?:implements?|extends?|subclasses|inherits? from)"
        r"|{all}(?:subclasses|subtypes|implementations) of) {symbol}",
    ),
    Phrasing(
        "message",
        "\" ' ` + come comes raised thrown logged printed raises throws logs prints error message "
        "why get getting mean",
        r"(?:{where}|where does|{who} (?:raises|throws|logs|prints)|what does|why do i (?:get|see)"
        r"|i(?:'m| am)? (?:get|getting|see))(?: (?:the|this))?(?: error| warning| log)?"
        r"(?: message)?:? {quoted}(?: error| message)?"
        r"(?: com(?:e|ing) from| raised| thrown| logged| printed| mean)?",
    ),
    Phrasing(
        "calls",
        "call invoke + does",
        r"(?:what|who|which)(?: (?:other )?(?:functions|methods|code))?(?: else)? does {caller}"
        r" (?:call|invoke)",
    ),
    Phrasing(
        "calls",
        "callees called tree graph + of by for",
        r"(?:{all}(?:callees|call (?:tree|graph)) (?:of|for)"
        r"|(?:what|(?:which |what )?(?:functions|methods))(?: is| are| gets?)? called by) {caller}",
    ),
    Phrasing(
        "calls",
        "does + reach call calling get lead invoke",
        r"(?:how )?does {caller} (?:ever )?(?:end up calling|reach|call|invoke|get to|lead to)"
        r" {goal}",
    ),
    Phrasing(
        "calls",
        "path paths chain chains trace + from + to",
        r"(?:what(?:'s| is) |trace )?(?:the |a )?(?:call (?:path|chain)s?|calls|path|chain) from"
        r" {caller} to {goal}",
    ),
    Phrasing(
        "senders",
        "/ + call calls called callers use uses used send sends request requests hit hits",
        r"(?:(?:{who}|(?:which|what) \w+) (?:calls?|uses?|sends?|requests?|hits?)|{all}callers of"
        r"|{where}(?=.* (?:called|used)(?: from)?$)) {request}(?: called| used)?(?: from)?",
    ),
    Phrasing(
        "route",
        "/",
        r"(?:(?:{who}|(?:which|what) \w+) (?:handles|serves|answers)|what happens (?:on|for)"
        r"|(?:{where} )?(?:the )?(?:handler|view|controller) (?:for|of)|{where}|where does)? ?"
        r"{request}(?: handled| defined| implemented| served| routed| go| handler)?",
    ),
    Phrasing(
        "flag",
        "-",
        r"(?:(?:what|how|where)(?:'s| is| does| do i use)|{who} (?:handles|defines|parses|reads))?"
        r" ?(?:the )?(?:flag |option )?{quote}(?P<subject>--?[a-z][\w-]+)(?:=[^\s`'\"]*)?{quote}"
        r"(?: flag| option| switch| argument)?(?: (?:of|for|in|to) (?P<owner>[^?]+?))??"
        r"(?: do| mean| work| for| handled| defined| declared| parsed| read| used| implemented)?",
    ),
    Phrasing(
        "map",
        "project repo repository codebase base app application library program code "
        "+ what overview describe explain summarize summarise tour structure architecture "
        "structured organized organised start begin",
        r"what(?:'s| is| does) {project}(?: do| about| for)?"
        r"|(?:describe|explain|summari[sz]e) {project}"
        r"|(?:what is )?(?:an? |the )?(?:overview|tour|structure|architecture) of {project}"
        r"|how is {project} (?:structured|organi[sz]ed)|where does {project} (?:start|begin)"
        r"|(?:project|repo|codebase) (?:overview|structure)",
    ),
    Phrasing(
        "map",
        "start begin entry entrypoint entrypoints overview",
        r"where (?:does (?:it|execution)|(?:do|should) i) (?:start|begin)(?: reading)?|an overview"
        r"|(?:where|what)(?:'s| is| are) the (?:main )?entry ?points?(?: (?:of|to|for) {project})?",
    ),
    *(
        Phrasing(kind, cues, pattern.replace("IT", part))
        for kind, part in (("history", "{target}"), ("history-of-topic", "{thing}"))
        for cues, pattern in _HISTORY.items()
    ),
    Phrasing(
        "history",
        "history changed + of in",
        r"(?:(?:what(?:'s| is) )?(?:the )?history of|what(?:'s| has)? changed in) {target}",
    ),
    Phrasing(
        "recent-history",
        "changed changes commits + recent recently latest lately last",
        r"what(?:'s| has)? changed (?:recently|lately|last)(?: in {project})?"
        r"|(?:what (?:are|were) )?(?:the )?(?:(?:most )?recent|latest|last) (?:commits|changes)",
    ),
    Phrasing(
        "tests",
        "test tests tested + cover covers covering exercise exercises for of run tested what which",
        r"(?:{all}tests?(?: files)?(?: that| which)? (?:cover(?:s|ing)?|exercises?|tests?|for|of)"
        r"|(?:what|who) tests|{where}(?=.* tested$)|(?:how )?is(?=.* tested$)"
        r"|(?:which|what) tests (?:should i|do i need to|do i|to) run"
        r" (?:for|(?:after|if|when) (?:i )?{change})) {target}(?: tested)?",
    ),
    Phrasing(
        "impact",
        f"{_CHANGES} + break breaks affected affect impact impacted happens safe",
        r"(?:(?:what|which \w+) (?:else )?(?:would |will |might |could |is |are )?(?:be )?"
        r"(?:breaks?|affected|impacted|happens) (?:if|when|by) (?:i |we |you )?"
        r"|(?:what(?:'s| is) )?(?:the )?impact of |is it safe to ){change}(?: to)? {target}",
    ),
    Phrasing(
        "impact",
        "impact radius",
        r"(?:what(?:'s| is) )?(?:the )?(?:impact|blast radius) of {target}",
    ),
    Phrasing(
        "imports",
        "does + depend import require use",
        r"(?:what|which)(?: (?:other )?(?:files|modules|packages))? does {file}"
        r" (?:depend (?:up)?on|import|require|use)",
    ),
    Phrasing(
        "imports", "dependencies imports", r"{all}(?:dependencies|imports) (?:of|for|in) {file}"
    ),
    Phrasing("imports", "dependencies imports", r"{all}{file}(?:'s)? (?:dependencies|imports)"),
    Phrasing("imports", "imported", r"{which}(?: is| are)? imported by {file}"),
    Phrasing(
        "importers",
        "import imports importing depend depends depending requires requiring",
        r"{which} (?:import(?:s|ing)?|depend(?:s|ing)? (?:up)?on|requir(?:es|ing)) {file}",
    ),
    Phrasing(
        "uses", "include includes including require + .", r"{which} (?:includ|requir)\w+ {file}"
    ),
    Phrasing("importers", "importers dependents", r"{all}(?:importers|dependents) of {file}"),
    Phrasing("importers", "imported", r"{where} {file}(?: is)? imported(?: from)?"),
    Phrasing(
        "variable",
        "read reads default defaults env environment",
        r"(?:{who} reads|{where}|what(?:'s| is)(?: the default(?: value)? (?:of|for))?"
        r"|(?:the )?default(?: value)? (?:of|for)|what does)? ?{symbol}"
        r"(?: (?:is )?read(?: from)?| default(?: to)?| declared)?",
    ),
    Phrasing(
        "uses",
        f"{_USES} + who what which where file files code places modules everything",
        r"{which} (?:us(?:es?|ing)|call(?:s|ing)?|referenc(?:es?|ing)|invokes|instantiates)"
        r" {symbol}",
    ),
    Phrasing(
        "uses",
        "used called referenced invoked instantiated + where which what",
        r"{where} {symbol} (?:is |being )?(?:used|called|referenced|invoked|instantiated)"
        r"(?: from)?",
    ),
    Phrasing(
        "uses",
        "uses usage usages callers calls sites references + of to for",
        r"{all}(?:uses|usages?|callers|calls|call sites|references) (?:of|to|for) {symbol}",
    ),
    Phrasing(
        "defines",
        "defined declared exported + where which what",
        r"{where} {symbol}(?: is)? (?:defined|declared|exported(?: from)?)",
    ),
    Phrasing(
        "defines",
        "define defines declare declares export exports + who what which where",
        r"{who} (?:defines?|declares?|exports?) {symbol}",
    ),
    Phrasing(
        "defines",
        "definition declaration + of for",
        r"(?:{where} |go to )?(?:the )?(?:definition|declaration) (?:of|for) {symbol}",
    ),
    Phrasing(
        "setting",
        "configured configure configures set sets + where how what which who",
        r"(?:{where}(?=.* (?:configured|set)$)|{who} (?:configures|sets)"
        r"|(?:where|how) (?:do|can|should) (?:i|we|you) (?:configure|set)) {symbol}"
        r"(?:(?: is)? (?:configured|set))?",
    ),
    Phrasing("name", "what", r"what(?:'s| is) {symbol}(?: for)?"),
    Phrasing(
        "listing",
        "files sources",
        r"{all}(?:{quote}(?P<subject>[^`'\"]+?){quote} )??(?:source )?(?:files|sources)"
        r"(?: (?:are )?(?:under|in|inside|within|below|from) (?:the )?{quote}(?P<folder>[^\s`'\"]+)"
        r"{quote}(?: folder| directory)?)?(?: are there)?",
    ),
    Phrasing(
        "listing",
        "*",
        r"{all}(?:files (?:matching|named|like) )?"
        r"{quote}(?P<subject>[^\s`'\"*]*\*[^\s`'\"]*){quote}",
    ),
    Phrasing(
        "auth",
        _AUTH,
        r"(?:{where}|where (?:does|do we (?:handle|do|implement|check))|how (?:is|are|does))"
        r" {auth}(?: (?:is |are |get )?(?:handled|implemented|done|performed|checked|enforced"
        r"|managed|happens?|lives?|works?))?(?: here| in {project})?",
    ),
    Phrasing("auth", _AUTH, r"{which} (?:handles?|implements?|does|checks?|enforces?) {auth}"),
    Phrasing(
        "auth",
        _AUTH,
        r"(?:how|where) (?:do|does|are|is) (?:an? |the )?(?:users?|requests?|people|someone)"
        r"(?: get)? (?P<subject>authenticated?|authori[sz]ed|(?:log|sign)(?:g?ed)? in)",
    ),
    Phrasing(
        "topic",
        "where",
        r"where(?:'s| is| are| does| do we| can i find)?(?: handle| implement| do)? {thing}"
        r"(?: (?:is |are |get |being )?(?:handled|implemented|done|defined|located|managed"
        r"|performed|kept|happens?|lives?))?(?: in {project})?",
    ),
    Phrasing(
        "topic",
        "handle handles implement implements + what which who files code",
        r"{which} (?:handles?|implements?) {thing}",
    ),
    Phrasing(
        "tag",
        "how + handled implemented done work works",
        r"how (?:is|are|does|do) {thing} (?:handled|implemented|done|works?)(?: here)?",
    ),
    Phrasing("tag", "", r"{all}(?P<subject>.+)"),
)

# Questions about a flow, whose answer is helped by the calls between its passages.
FLOW = r"(?i)\b(?:how (?:do(?:es)?(?! (?:i|you)\b)|is|are)|what happens (?:when|on|after)) "

SUBTYPE_LINE = (
    r"\b(extends|implements) [\w., ]*\bNAME\b|\bimpl\b.*\bNAME(<.*>)? for\b"
    r"|^\s*(\w+ )*(class|struct|trait|interface) \w+ ?(\(|:|< )[\w.,: ]*\bNAME\b(?! \w)"
)
TYPE_LINE = r"\b(class|struct|trait|interface|object|record|enum|protocol) (NAMES)\b"
IMPLICIT_TYPE_LINE = r"^(type |\t)(NAMES)(\[.*\])? +[\w\[*]"
VERSION_LINE = r"(?i)\bNAME(\b|_?version).{0,30}\d\.\d"
# A parser of options may be given the name without its dashes, or take it from a field.
FLAG_LINE = (
    r"(?<![\w-])--?(\w\|)?NAME(?![\w-])|(?i:flag|opt|arg).{0,60}[\x22\x27]NAME[\x22\x27]"
    r"|\bNAME: (bool|Option<|Annotated)"
)
