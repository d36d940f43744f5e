import pytest

from tests.languages.support import facts_of, targets_of
from tests.languages.views import aliases_of, definitions_of, kinds_of, uses_of

MODULE = """
    local Base = require("base")
    local M = { retries = 3, start = function() end }
    local Job = setmetatable({}, { __index = Base })
    local later
    function later() end
    function Job:run(options) options.done = function() end end
    function M.stop() local scratch = { key = 1 } end
    M.pause = function(seconds) wait(seconds) end
    M.LIMIT = 1
    counter = 0
    configure { verbose = true }
    return M
"""
LIBRARY = {"lua/app/text.lua": "local M = {}\nfunction M.shout() end\nreturn M\n"}


def test_kinds_and_containers():
    assert kinds_of("a.lua", MODULE) == {
        "M": "module",
        "M.retries": "field",
        "M.start": "function",
        "Job": "class",
        "later": "function",
        "Job.run": "method",
        "M.stop": "function",
        "M.pause": "function",
        "M.LIMIT": "constant",
        "counter": "variable",
    }


def test_only_globals_and_the_returned_table_are_exported():
    found = definitions_of("a.lua", MODULE)
    assert {name for name, each in found.items() if not each.exported} == {
        "Job",
        "Job.run",
        "later",
    }
    assert found["Job"].bases == ("Base",)
    assert found["M.pause"].signature == "M.pause = function(seconds)"


def test_a_returned_literal_exports_its_entries():
    text = "local function a() end\nlocal function b() end\nreturn { c = a, d = function() end }"
    facts = facts_of("a.lua", text)
    assert {each.name: each.exported for each in facts.definitions} == {
        "a": True,
        "b": False,
        "d": True,
    }
    assert facts.export_aliases == (("c", "a"),)


@pytest.mark.parametrize(
    ("body", "uses"),
    [
        ("self.queue:push(a)", ["self.queue", "self.queue.push!"]),
        ("local type = type(a)", ["type!"]),
        ("local job = new(); job:run()", ["new!", "new().run!"]),
        ("for k, v in a do local t = { key = k, [v] = index } end", ["index"]),
        ("local text = require 'text'; text.shout()", ["text", "text.shout!"]),
        ("require('app.text').shout()", ["<app/text>.shout!"]),
    ],
)
def test_references(body, uses):
    assert uses_of("a.lua", f"function f(a) {body} end") == uses


@pytest.mark.parametrize(
    ("code", "alias", "member"),
    [
        ('local text = require("app.text")', "text", "M"),
        ('local one, text = 1, require "app/text"', "text", "M"),
        ('local ok, text = pcall(require, "app.text")', "text", "M"),
        ('local loud = require("app.text").shout', "loud", "M.shout"),
        ('require("app.text").shout()', "<app/text>", "M"),
    ],
)
def test_require_means_the_returned_table(code, alias, member):
    found = aliases_of(LIBRARY | {"plugin/a.lua": code}, "plugin/a.lua")
    assert found[alias] == ("lua/app/text.lua", member)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("pkg", ["src/pkg/init.lua"]),
        ("top", ["top.lua"]),
        ("rock.core", ["odd/place.lua"]),
        ("json", "external"),
        ("string", "external"),
        ("app.gone", "unresolved"),
    ],
)
def test_search_path(name, expected):
    files = dict.fromkeys(
        ("src/pkg/init.lua", "top.lua", "odd/place.lua", "lua/app/json.lua", "string.lua"), ""
    )
    files["rock-1.rockspec"] = 'build = { modules = { ["rock.core"] = "odd/place.lua" } }'
    files["lua/app/a.lua"] = f'require "{name}"\nrequire("app." .. computed)'
    assert targets_of(files, "lua/app/a.lua") == {name: expected}
