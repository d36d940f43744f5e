"""Where codeq cannot parse or trace a file, it says so and guesses from the text."""

import os
import signal

import pytest

from codeq import Project
from codeq.core import worker_process
from codeq.features.impact import guesses
from codeq.index.stages import analysis
from tests.support import codeq, commit_all

JVM = {
    "src/main/java/farm/Barn.java": """
        package farm;

        public class Barn {
            public int weighHay() { return 1; }
            public void open() {}
        }
    """,
    "src/main/java/farm/Yard.java": """
        package farm;

        public class Yard {
            public int dailyRation(Barn barn) { return barn.weighHay() + Silo.grainLevel(); }
        }
    """,
    "src/main/groovy/farm/Silo.groovy": """
        package farm

        class Silo {
            static int grainLevel() { 3 }
        }
    """,
    "src/test/groovy/farm/FeedingSpec.groovy": """
        package farm

        class FeedingSpec {
            def "feeds"() { expect: new Yard().dailyRation(null) == 4 }
        }
    """,
    "src/main/clojure/report.clj": """
        (ns report (:import farm.Barn))
        ; weighHay is slow
        (defn total [barn] (.weighHay barn))
    """,
    "src/main/clojure/door.clj": "(ns door)\n(defn go [file] (.open file))\n",
    "src/main/resources/beans.xml": '<bean class="farm.Barn"\n init-method="open"/>',
    "src/main/resources/menu.yaml": "title: Barn tours\nstate: open\n",
    "README.md": "Call `weighHay` on a farm.Barn.\n",
}
PERL = {
    "lib/Mill/Stone.pm": "package Mill::Stone;\n\nsub grind_corn {\n  return 1;\n}\n1;\n",
    "lib/Mill/Wheel.pm": "package Mill::Wheel;\nuse Mill::Stone;\nsub turn { grind_corn() }\n",
    "lib/Mill/Roof.pm": "package Mill::Roof;\n# grind_corn\n=pod\n\nMill::Stone\n\n=cut\n",
    "t/turning.t": "use Mill::Wheel;\nok(Mill::Wheel::turn());\n",
}
CLOJURE, BEANS = "src/main/clojure/report.clj", "src/main/resources/beans.xml"


def test_a_user_in_an_unparsed_language_is_a_guess_in_every_format(tree):
    tree(JVM)
    asked = ("refs", "Barn.weighHay", "--relation=uses")
    text, paths = codeq(*asked), codeq(*asked, "-l")
    assert f"- {CLOJURE} [a guess: only mentions it]" in text.out
    assert f"cannot trace {CLOJURE} (clojure)" in text.err
    assert paths.lines == ["src/main/java/farm/Yard.java", CLOJURE]
    assert f"name-only, so check them: {CLOJURE}" in paths.err
    line = codeq(*asked, "--format=grep").lines[-1]
    assert line == f"{CLOJURE}:3:(defn total [barn] (.weighHay barn))  (name-only)"
    result = codeq(*asked, "--json").json["results"][-1]
    assert (result["relation"], result["matches"][0]["certainty"]) == ("mentions", "name-only")


def test_a_common_word_counts_only_beside_its_owner(tree):
    tree(JVM)
    assert codeq("refs", "Barn.open", "--relation=uses", "-l").lines == [BEANS]
    assert codeq("refs", "Barn", "--relation=uses", "-l").lines[1:] == [CLOJURE, BEANS]


def test_a_page_reads_a_getter_as_a_property(tree):
    tree({"Cow.java": "class Cow { int getMilkYield() {} }", "cow.jsp": "<b>${it.milkYield}</b>"})
    assert codeq("impact", "Cow.getMilkYield", "-l").lines == ["cow.jsp"]


def test_a_change_reaches_unparsed_tests_through_traced_code(tree):
    tree(JVM)
    (result,) = codeq("tests", "Barn.weighHay", "--json").json["results"]
    assert (result["path"], result["depth"]) == ("src/test/groovy/farm/FeedingSpec.groovy", 2)
    assert result["via"] == ["src/main/java/farm/Barn.java", "src/main/java/farm/Yard.java"]
    assert codeq("tests", "Barn.weighHay", "--depth=1").status == 1


@pytest.mark.parametrize("target", ["grainLevel", "src/main/groovy/farm/Silo.groovy"])
def test_parsed_code_that_uses_unparsed_code_is_affected(tree, target):
    tree(JVM)
    run = codeq("impact", target, "-l")
    assert run.lines == ["src/main/java/farm/Yard.java"]
    assert "Silo.groovy (groovy)" in run.err


def test_a_project_in_an_unparsed_language(tree):
    commit_all(root := tree(PERL))
    refs = codeq("refs", "grind_corn", "--json").json
    assert [(each["path"], each["relation"]) for each in refs["results"]] == [
        ("lib/Mill/Stone.pm", "defines"),
        ("lib/Mill/Wheel.pm", "mentions"),
    ]
    assert "may be defined in lib/Mill/Stone.pm (perl)" in refs["warnings"][0]
    callers = codeq("calls", "grind_corn", "--callers").out
    assert "lib/Mill/Wheel.pm:3  (a guess: only mentions it)" in callers
    assert "cannot trace" in codeq("calls", "turn").out
    assert "cannot trace the calls in 3 files (perl)" in codeq("calls", "lib").out
    assert "cannot parse 3 files (perl)" in codeq("list", "unused").err
    assert "cannot parse 3 files (perl)" in codeq("list", "routes").err
    assert "Searched only as text: perl 4" in codeq("status").out
    (root / "lib/Mill/Stone.pm").write_text(PERL["lib/Mill/Stone.pm"].replace("1;", "2;"))
    assert codeq("impact", "--diff", "-l").lines == ["lib/Mill/Wheel.pm", "t/turning.t"]
    assert codeq("tests", "--diff", "-l").lines == ["t/turning.t"]


def test_an_empty_answer_says_that_it_could_not_see(tree):
    tree(PERL)
    for command in ("impact", "tests"):
        run = codeq(command, "lib/Mill/Roof.pm")
        assert run.status == 1
        assert "cannot trace all uses of lib/Mill/Roof.pm (perl)" in " ".join(run.out.split())


@pytest.mark.parametrize(
    ("path", "text", "name"),
    [
        ("a.pl", "sub tidy_up {\n}\n", "tidy_up"),
        ("a.R", "tidy_up <- function(x) {\n  x\n}\n", "tidy_up"),
        ("a.clj", "(defn- tidy-up? [x]\n  x)\n", "tidy-up?"),
        ("a.erl", "tidy_up(X) when X > 0 ->\n    other(X).\n", "tidy_up"),
        ("a.groovy", "List<String> tidyUp(int x) {\n  return other(x) { }\n}\n", "tidyUp"),
        ("a.vb", "Public Shared Function TidyUp(x As Integer)\nEnd Function\n", "TidyUp"),
    ],
)
def test_an_outline_of_unparsed_code_is_labelled(tree, path, text, name):
    tree({path: text})
    run = codeq("outline", path, "--json")
    (file,) = run.json["files"]
    assert ([each["name"] for each in file["symbols"]], file["certainty"]) == ([name], "name-only")
    assert f"cannot parse {path}" in run.err


def test_a_file_too_large_to_parse(tree):
    filler = "".join(f"ROW_{at} = '{'x' * 80}'\n" for at in range(25_000))
    tree(
        {
            "tides.py": "def high_water():\n    pass\n",
            "table.py": f"from tides import *\n\ndef lookup_tide():\n    high_water()\n{filler}",
            "main.py": "from table import *\n\nif __name__ == '__main__':\n    lookup_tide()\n",
        }
    )
    outline = codeq("outline", "table.py").lines
    assert outline == ["table.py  (a guess: not parsed)", "3: def lookup_tide():"]
    run = codeq("impact", "high_water", "-l")
    assert run.lines == ["table.py", "main.py"]
    assert "table.py (over 2 MiB)" in run.err
    assert codeq("refs", "lookup_tide", "-l").lines == ["table.py", "main.py"]
    assert codeq("calls", "high_water", "--callers", "-l").lines == ["table.py"]
    assert "high_water" not in codeq("list", "unused").out


def test_too_many_large_files_are_searched_only_for_the_change_itself(tree, monkeypatch):
    filler = "".join(f"ROW_{at} = '{'x' * 80}'\n" for at in range(25_000))
    tides = "def high_water():\n    pass\n"
    port = "from tides import high_water\n\ndef open_port():\n    high_water()\n"
    files = {"tides.py": tides, "port.py": port, "table.py": f"open_port()\n{filler}"}
    project = Project(tree(files))
    assert [e.path for e in project.impact("high_water").results] == ["port.py", "table.py"]
    monkeypatch.setattr(guesses, "MAX_LARGE_BYTES", 0)
    report = project.impact("high_water")
    assert [each.path for each in report.results] == ["port.py"]
    assert report.warnings == ["uses may be missing from table.py (over 2 MiB)"]
    assert [each.path for each in project.impact("open_port").results] == ["table.py"]


def test_it_is_said_when_untraced_code_was_searched_for_only_some_affected_names(tree):
    users = "".join(f"def use_number_{at}():\n    base()\n" for at in range(450))
    files = {"a.py": "def base():\n    pass\n", "b.py": f"from a import base\n{users}", "c.erl": ""}
    warnings = Project(tree(files)).impact("base").warnings
    assert warnings == ["untraced files were searched for only 400 of the names"]


def test_files_that_are_named_in_configuration_and_templates(tree):
    tree(
        {
            "tools/publish.py": "def main():\n    pass\n\ndef page_title():\n    pass\n",
            "Makefile": "release:\n\tpython tools/publish.py\n",
            "ci/pipeline.yml": "steps:\n  - run: cd tools && python publish.py --all\n  - main\n",
            "theme/page.liquid": "<h1>{{ page_title }}</h1>\n",
            "conf/limits.xml": "<limits/>\n",
            "load.go": 'package main\n\nvar path = dir + "/limits.xml"\n',
        }
    )
    users = ["Makefile", "ci/pipeline.yml", "theme/page.liquid"]
    assert codeq("impact", "tools/publish.py", "-l").lines == users
    assert codeq("impact", "conf/limits.xml", "-l").lines == ["load.go"]
    assert codeq("refs", "main", "--relation=uses", "-l").lines == []


@pytest.mark.parametrize(
    ("path", "text", "reason"),
    [
        ("web/tsconfig.json", '{\n/* a\nb */\n"a": 1\n"b": 2}', "not valid JSON, at line 5"),
        ("composer.json", '{"autoload": {},\n}', "not valid JSON, at line "),
        ("Cargo.toml", "[package]\nname = tool\n", "not valid TOML, at line 2"),
        ("setup.cfg", "[options]\n<<<<<<< HEAD\n", "not valid INI, at line 2"),
        ("App/App.csproj", "<Project>\n<ItemGroup>\n</Project>", "not valid XML, at line 3"),
    ],
)
def test_status_names_a_manifest_that_does_not_parse(tree, path, text, reason):
    sound = {"jsconfig.json": '\ufeff{ // fine\r\n"a": [1,],}', "tests/bad/package.json": "{"}
    tree({path: text, **sound})
    assert f"- {path}: {reason}" in codeq("status").out
    status = codeq("status", "--json").json
    assert ([each["path"] for each in status["broken_manifests"]], status["skipped"]) == (
        [path],
        [],
    )


def test_a_broken_manifest_of_any_name_is_named_with_the_answers_that_it_may_spoil(tree):
    tree(
        {
            "tsconfig.json": '{"extends": "./shared/base.json"}',
            "shared/base.json": '{"compilerOptions": {"paths": {"@/*": ["../src/*"]}',
            "src/bell.ts": "export const bell = 1;\n",
            "src/main.ts": "import { bell } from '@/bell';\n",
        }
    )
    assert "shared/base.json does not parse" in codeq("impact", "src/bell.ts").err
    assert "shared/base.json does not parse" in codeq("--deps", "src/bell.ts").err
    assert "- shared/base.json: not valid JSON" in codeq("status").out


@pytest.mark.parametrize(
    ("path", "start"), [("a.haml", "=render 'head'"), ("a.cr", "=begin\nold\n=end")]
)
def test_only_documentation_hides_the_lines_after_an_equals_sign(tree, path, start):
    tree({"hay.rb": "def weigh_hay\nend\n", path: f"{start}\n= weigh_hay\n"})
    assert path in codeq("refs", "weigh_hay", "-l").lines


# The first file changes, and the last is the one guess.
UNLINKED = {
    "routine": {
        "v1.sql": "CREATE PROCEDURE close_day() BEGIN END;\n",
        "v2.sql": "CREATE OR REPLACE PROCEDURE close_day() BEGIN END;\n",
        "day.py": "def run(db): db.callproc('close_day')\n",
    },
    "routine of one word": {
        "a.sql": "CREATE FUNCTION tally() RETURNS int AS $$ $$;\n",
        "b.py": "def run(votes): votes.tally()\n",
        "c.py": "def run(db): db.execute('select tally()')\n",
    },
    "fragment": {"a.graphql": "fragment Card on Book { isbn }\n", "b.ts": "new Card();\n"}
    | {"c.ts": "gql`{ ...Card }`;\n"},
    "Objective-C from Swift": {
        "Fan.h": "@interface Fan : NSObject\n- (void)spin:(int)n;\n@end\n",
        "a.py": "Fan().spin(1)\n",
        "b.swift": "func go() { top.spin(1) }\n",
        "c.swift": "func go() { Fan().spin(1) }\n",
    },
    "Swift from Objective-C": {"Fan.swift": "class Fan {}\n", "a.m": "void go() { [Fan new]; }\n"},
    "resource": {"res/late.sql": "select 1;\n", "A.java": 'class A { String a = "/late.sql"; }\n'},
    "script": {"fill_db.py": "", "a.js": "exec('python fill_db.py');\n"},
    "resource by its stem": {"res/layout-land/home.xml": "<a/>", "A.kt": "val home = 1\n"}
    | {"B.kt": "val page = R.layout.home\n"},
    "folder": {"a/web/x/y.png": "\0", "b/m.rs": 'const A: &str = "web/";\n'}
    | {"a/n.rs": 'const A: &str = "web";\n', "a/m.rs": '#[folder = "web/"]\nstruct A;\n'},
    "computed alias": {"src/ui/tab.js": "", "a.js": "import '@/old/tab';\nimport 'kit/tab';\n"}
    | {"b.js": "import '@/ui/tab';\n"},
    "plain name": {"a.R": "tally <- function() 1\n", "b.py": "tally()\n", "c.R": "tally()\n"},
}


@pytest.mark.parametrize("kind", UNLINKED)
def test_a_use_that_no_import_shows_is_a_guess(tree, kind):
    tree(UNLINKED[kind])
    first, *_, last = UNLINKED[kind]
    guesses = [each for each in codeq("impact", first).lines if "[a guess" in each]
    assert [each.split()[1] for each in guesses] == [last]


def test_a_name_is_found_however_its_accents_are_saved(tree):
    tree({"a.py": "def cafe\u0301(): ...\n", "b.py": "from a import caf\u00e9\n"})
    assert codeq("refs", "caf\u00e9", "-l").lines == ["a.py", "b.py"]


def test_a_user_that_crashes_its_parser_is_a_guess(tree, monkeypatch):
    def parse(language, text, path, real=analysis.read_file):
        if path == "bad.py":
            os.kill(os.getpid(), signal.SIGKILL)
        return real(language, text, path)

    monkeypatch.setattr(worker_process, "can_fork", lambda: True)  # they inherit the fault
    monkeypatch.setattr(analysis, "read_file", parse)
    root = tree({"hay.py": "def weigh_hay(): ...\n", "bad.py": "from hay import weigh_hay\n"})
    Project(root).search(export="weigh_hay")
    run = codeq("impact", "weigh_hay")
    assert "- bad.py [a guess: only mentions it]" in run.out
    assert "bad.py (the parser crashed)" in run.err


def test_a_script_that_says_main_is_no_user_of_a_program(tree):
    tree({"hay.py": "def weigh(): ...\n", "main.py": "import hay\ndef main(): hay.weigh()\n"})
    tree({"ship.ps1": "git push origin main\n"})
    assert "ship.ps1" not in codeq("impact", "weigh").out


def test_a_catalogue_of_messages_is_not_said_to_affect_nothing(tree):
    tree({"i18n/en.json": '{"hay": "Hay"}', "README.md": "Hay\n", "a.py": "say('hay')\n"})
    assert "cannot trace all uses of i18n/en.json" in codeq("impact", "i18n/en.json").out
    assert "cannot trace" not in codeq("impact", "README.md").out
