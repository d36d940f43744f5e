"""The ways people put questions, as data. `questions.translator` says what each kind means.

A phrasing must match the whole question, once its politeness and question mark are gone.
"""

from typing import NamedTuple


class Phrasing(NamedTuple):
    kind: str
    cues: str  # the question must hold one of these, which spares compiling most patterns
    pattern: str  # `{name}` stands for an entry of PARTS


PARTS = {
    "symbol": r"(?:the )?(?:{noun} )?{quote}(?P<subject>[\w$][\w$.:#]*[!?]?)(?:\(\))?"
    r"{quote}(?: {noun})?",
    "file": r"(?:the )?(?:file |module )?{quote}(?P<subject>[^\s`'\"]+){quote}"
    r"(?: file| module| package)?",
    "quote": r"[`'\"]?",
    "thing": r"(?:the |an? )?(?P<subject>.+?)",
    "noun": r"(?:function|method|class|type|interface|struct|enum|trait|constant|variable|symbol"
    r"|hook|component|macro|decorator|helper|setting|env var|environment variable|option)",
    "who": r"(?:who|what|which|where)(?: (?:other )?(?:files?|code|modules?|functions?|places?))?"
    r"(?: do we)?",
    "where": r"(?:where(?:'s| is| are)|(?:in )?(?:which|what) files? (?:is|are))",
    "files": r"(?:(?:the |all |every |any )*(?:files?|code|places?|lines?|modules?))",
    "which": r"(?:{files}|{who})(?: that| which)?",
    "all": r"(?:(?:where are |what are |which are |which |what )?(?:the |all |all of |every )*)",
}

POLITENESS = (
    r"(?:(?:please|can you|could you|would you|i want to|i need to|help me|tell me|show me|show"
    r"|give me|list|find me|find|locate|look for)[ ,]+)*"
)

PHRASINGS = (
    Phrasing(
        "literal",
        "\" ' `",
        r"(?:{which} (?:contain(?:s|ing)?|with|mention(?:s|ing)?|ha(?:s|ve)"
        r"|includ(?:es?|ing)|match(?:es|ing)?)|(?:grep|search)(?: for)?|(?:all )?occurrences of"
        r"|where does)(?: the (?:text|string|word|phrase))? (?P<mark>[`'\"])(?P<subject>.+)(?P=mark)"
        r"(?: appear| occur)?",
    ),
    Phrasing(
        "literal",
        "contain mention grep occurrences",
        r"(?:{which} (?:contain(?:s|ing)?|mention(?:s|ing)?)|grep(?: for)?"
        r"|(?:all )?occurrences of)(?: the (?:text|string|word))? (?P<subject>\S+)",
    ),
    Phrasing(
        "error-handling",
        "error exception try",
        r"(?:{which} (?:with|ha(?:s|ve)|do(?:es)?|us(?:es?|ing)|contain"
        r"(?:s|ing)?) (?:(?:error|exception)[ -]handling|try[ /-]+(?:catch|except)(?: blocks?)?)"
        r"|{which} (?:handl(?:es?|ing)|catch(?:es|ing)?) (?:errors|exceptions)"
        r"|{all}try[ /-]+(?:catch|except)(?: blocks?)?|{all}(?:error|exception)[ -]handling files)",
    ),
    Phrasing(
        "hooks",
        "hook",
        r"{all}(?:react )?(?:components?|files?){that} (?:us(?:es?|ing)|with|call(?:ing)?)"
        r" (?:react )?hooks|where are (?:react )?hooks used",
    ),
    Phrasing(
        "imports",
        "depend import require",
        r"(?:what|which)(?: (?:other )?(?:files|modules|packages))? does {file}"
        r" (?:depend (?:up)?on|import|require)",
    ),
    Phrasing(
        "imports", "dependencies imports", r"{all}(?:dependencies|imports) (?:of|for|in) {file}"
    ),
    Phrasing("imports", "dependencies imports", r"{all}{file}(?:'s)? (?:dependencies|imports)"),
    Phrasing("imports", "imported", r"{which}(?: is| are)? imported by {file}"),
    Phrasing(
        "importers",
        "import depend requir includ",
        r"{which} (?:import(?:s|ing)?|depend(?:s|ing)? (?:up)?on"
        r"|requir(?:es?|ing)|includ(?:es?|ing)) {file}",
    ),
    Phrasing("importers", "importers dependents", r"{all}(?:importers|dependents) of {file}"),
    Phrasing("importers", "imported", r"{where} {file} imported(?: from)?"),
    Phrasing(
        "uses",
        "us call referenc invok instantiat read",
        r"{which} (?:us(?:es?|ing)|call(?:s|ing)?|referenc(?:es?|ing)"
        r"|invokes?|instantiates?|reads?) {symbol}",
    ),
    Phrasing(
        "uses",
        "used called referenced invoked instantiated",
        r"{where} {symbol} (?:being )?(?:used|called|referenced|invoked|instantiated)(?: from)?",
    ),
    Phrasing(
        "uses",
        "us call references",
        r"{all}(?:uses|usages?|callers|calls|call sites|users|references) (?:of|to|for) {symbol}",
    ),
    Phrasing("defines", "defined declared", r"{where} {symbol} (?:defined|declared)"),
    Phrasing("defines", "exported", r"{where} {symbol} exported(?: from)?"),
    Phrasing("defines", "define declare export", r"{who} (?:defines?|declares?|exports?) {symbol}"),
    Phrasing(
        "defines",
        "definition declaration",
        r"(?:{where} |go to )?(?:the )?(?:definition|declaration) (?:of|for) {symbol}",
    ),
    Phrasing("setting", "configured set", r"{where} {symbol} (?:configured|set)"),
    Phrasing(
        "setting",
        "configure set",
        r"(?:where|how) (?:do|can|should) (?:i|we|you) (?:configure|set) {symbol}",
    ),
    Phrasing(
        "listing",
        "file code source * .",
        r"{all}(?:{quote}(?P<subject>[^`'\"]+?){quote} )??(?:source )?(?:files|code|sources)"
        r"(?: (?:are )?(?:under|in|inside|within|below|from) (?:the )?{quote}(?P<folder>[^\s`'\"]+)"
        r"{quote}(?: folder| directory)?)?(?: are there)?",
    ),
    Phrasing("listing", "*", r"{all}{quote}(?P<subject>[^\s`'\"]*\*[^\s`'\"]*){quote}"),
    Phrasing(
        "topic",
        "where which what",
        r"(?:{where}|where does|where do we|where can i find) {thing}(?: (?:logic|code))?"
        r"(?: (?:get |being )?(?:handled|implemented|done|defined|located|managed|performed"
        r"|configured|kept|happen(?:ing)?|lives?))?"
        r"(?: in (?:this|the) (?:project|repo|codebase|code))?",
    ),
    Phrasing(
        "topic",
        "handle implement",
        r"{which} (?:handles?|implements?) {thing}",
    ),
    Phrasing(
        "topic",
        "how",
        r"how (?:is|are|does|do) {thing} (?:handled|implemented|done|works?)(?: here)?",
    ),
    Phrasing("topic", "", r"{all}(?P<subject>.+?)(?: logic| code| implementation)?"),
)

REACT_HOOKS = (
    r"\buse(State|Effect|LayoutEffect|Context|Reducer|Ref|Memo|Callback|Transition|DeferredValue"
    r"|Id|SyncExternalStore|ImperativeHandle|ActionState|Optimistic)\s*[(<]"
)
