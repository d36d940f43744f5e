import time

import pytest

from tests.languages.support import facts_of


def kinds(text, path="a.js"):
    return {each.qualified_name: each.kind for each in facts_of(path, text).definitions}


def imports(text, path="a.js"):
    return [
        (each.specifier, each.kind, each.name, each.alias, each.exported_as)
        for each in facts_of(path, text).imports
    ]


def uses(text, path="a.js"):
    return {(each.receiver, each.name) for each in facts_of(path, text).references}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "const f = async () => {}, n = 1; let v",
            {"f": "function", "n": "constant", "v": "variable"},
        ),
        ("export const { a, b: c } = make()", {"a": "constant", "c": "constant"}),
        ("app.use = function use() {}", {"app.use": "method"}),
        ("exports.f = () => {}; module.exports.MAX = 1", {"f": "function", "MAX": "constant"}),
        ("exports.a = exports.b = void 0", {}),
        ("A.prototype.m = function () {}", {"A.m": "method"}),
        ("A.prototype = { m() {} }", {"A.m": "method"}),
        ("Object.assign(A.prototype, { m() {} })", {"A.m": "method"}),
        ("function A() { this.x = 1; this.x = 2 }", {"A": "function", "A.x": "field"}),
        ("module.exports = { f() {}, n: 1, g: h }", {"f": "function", "n": "variable"}),
        ("module.exports = class A { m() {} }", {"A": "class", "A.m": "method"}),
        ("const o = { a: { 'm': () => {} }, n: 1 }", {"o": "constant", "o.a.m": "method"}),
        ("function make() { return { m() {} } }", {"make": "function", "make.m": "method"}),
        ("run({ onError() {} })", {}),
        ("it('a', () => { const f = () => {}; o.g = () => {} })", {}),
        ("(function () { var A = function () {} })()", {"A": "function"}),
        ("define(['x'], function (x) { var n = 1 })", {"n": "variable"}),
        (
            "class A { #x; f = () => {}; [k]() {} }",
            {"A": "class", "A.#x": "field", "A.f": "method"},
        ),
        ("export default function () {}", {"default": "function"}),
        ("const a = require('a'), { b } = require('b')", {}),
    ],
)
def test_definitions(text, expected):
    assert kinds(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("import 'm'", [("import", "", "", "")]),
        ("import a, * as b from 'm'", [("import", "default", "a", ""), ("import", "", "b", "")]),
        ("import { a as b } from 'm'; export { b as c }", [("import", "a", "b", "c")]),
        ("export * from 'm'", [("import", "*", "", "*")]),
        ("export * as ns from 'm'", [("import", "", "", "ns")]),
        ("export { a as b } from 'm'", [("import", "a", "", "b")]),
        ("const a = require(`m`)", [("import", "", "a", "")]),
        ("const a = require('m').b", [("import", "b", "a", "")]),
        (
            "const { a: b, c = 1 } = require('m')",
            [("import", "a", "b", ""), ("import", "c", "c", "")],
        ),
        ("exports.a = require('m')", [("import", "", "", "a")]),
        ("module.exports = { a: require('m') }", [("import", "", "", "a")]),
        ("module.exports = { ...require('m') }", [("import", "*", "", "*")]),
        (
            "module.exports = require('m')",
            [("import", "*", "", "*"), ("import", "default", "", "default")],
        ),
        ("import('m').then(run)", [("dynamic", "", "", "")]),
        ("const { a } = await import('m')", [("dynamic", "a", "a", "")]),
        ("jest.mock('m')", [("string", "", "", "")]),
        ("require(name); require(`./${name}`); log('m'); /* require('m') */", []),
    ],
)
def test_imports(text, expected):
    assert imports(text) == [("m", *each) for each in expected]


def test_a_specifier_is_not_also_a_string():
    text = "import './a'; require('./b'); export * from './c'; import('./d'); new Worker('./e.js')"
    assert [each[1] for each in imports(text)] == [
        "import",
        "import",
        "import",
        "dynamic",
        "string",
    ]


@pytest.mark.parametrize(
    ("text", "aliases"),
    [
        ("function a() {}; export { a as b }", {"b": "a"}),
        ("export default class a {}", {"default": "a"}),
        ("const a = 1; export default a", {"default": "a"}),
        ("var a = exports = module.exports = {}", {"default": "a"}),
        ("exports = module.exports = a; function a() {}", {"default": "a"}),
        ("module.exports = function a() {}", {"default": "a"}),
        ("function a() {}; module.exports = { b: a }", {"b": "a"}),
        ("function a() {}; module.exports = { a }", {}),
        ("function a() {}; exports.a = a", {}),
    ],
)
def test_exports(text, aliases):
    facts = facts_of("a.js", f"{text}\nfunction hidden() {{}}")
    assert dict(facts.export_aliases) == aliases
    assert {each.name: each.exported for each in facts.definitions} == {"a": True, "hidden": False}


def test_a_script_without_modules_defines_globals():
    assert facts_of("a.js", "function a() {}").definitions[0].exported


def test_receivers():
    found = uses("""
        class A extends B {
          m(given) {
            const made = new Store(1), that = this, lib = require("./lib");
            const { limit } = settings;
            made.save(); given.load(); that.run(); super.m(); this.repo?.find(); lib.go();
            exports.helper();
            this.count = 1;
          }
        }
    """)
    assert found >= {
        ("Store()", "save"),
        ("?", "load"),
        ("self", "run"),
        ("super", "m"),
        ("self.repo", "find"),
        ("lib", "go"),
        ("settings", "limit"),
        ("", "helper"),
        ("self", "count"),
    }
    assert not {name for _, name in found} & {"made", "given", "that"}


def test_jsx_components_are_uses_and_html_is_not():
    found = uses("const v = <div id='a'><Card /><ui.Row></ui.Row></div>", "a.jsx")
    assert found == {("", "Card"), ("", "ui"), ("ui", "Row")}


def test_jsdoc_may_stand_a_line_apart():
    text = "/** The file. */\n\nvar a;\n\n/** Adds. */\n\nexports.add = function (x) {\n}"
    first, second = facts_of("a.js", text).definitions
    assert (first.doc, second.doc) == ("", "Adds.")
    assert second.signature == "exports.add = function (x)"


def test_flow_annotations():
    text = "// @flow\nimport type { A } from 'm';\nexport function f(a: A): void {}"
    assert imports(text) == [("m", "type", "A", "A", "")]
    assert kinds(text) == {"f": "function"}


def test_a_long_argument_list_is_read_in_linear_time():
    start = time.process_time()
    assert not kinds("f(" + "{ m() {} },\n" * 6000 + ")")
    assert time.process_time() - start < 5
