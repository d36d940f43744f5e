import json
import time

import pytest

from codeq.languages.parsing import parse, scanner_of
from tests.languages.support import facts_of, targets_of


def outline(text):
    return [f"{each.kind} {each.qualified_name}" for each in facts_of("a.c", text).definitions]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("API_EXTERN int run(loop_t* loop);", ["function run"]),
        ("static int __init setup(void) { return 0; }", ["function setup"]),
        ("int __printf(1, 2) say(const char *f, ...) __acquires(x) {}", ["function say"]),
        ("API(char *) name(int size);", ["function name"]),
        ("API int (top) (State *L);", ["function top"]),
        ("int inflate OF((stream s, int flush));", ["function inflate"]),
        ("void (*signal(int n, void (*f)(int)))(int);", ["function signal"]),
        ("struct point origin(void) { return zero; }", ["function origin"]),
        ("int add(a, b)\nint a;\nint b;\n{ return a; }", ["function add"]),
        ("SYSCALL_DEFINE1(close, unsigned int, fd) {}", ["function close"]),
        ("static DEFINE_PER_CPU(int, hits);\nEXPORT_SYMBOL(hits);", ["variable hits"]),
        ("int a __read_mostly = 1, *b, c[2] = {1, 2};", [f"variable {n}" for n in "abc"]),
        ("static const u32 LIMIT = 3;", ["constant LIMIT"]),
        ("int (*hook)(int);", ["variable hook"]),
        ("typedef void (*callback)(int status);", ["type callback"]),
        ("typedef struct { int x; } point;", ["field point.x", "struct point"]),
        ("struct a { union { int b; }; } __packed;", ["struct a", "field a.b"]),
        ("struct __attribute__((packed)) a { u8 b:1; };", ["struct a", "field a.b"]),
        ("enum e { A = F(1, 2), B, };", ["enum e", "constant A", "constant B"]),
        ('extern "C" {\nint f(void);\n}', ["function f"]),
        ("TRACE(a, ASSIGN(e->b = b; e->c = c;));\nint d;", ["variable d"]),
        ("#ifndef A_H\n#define A_H\n#define MAX(a) \\\n {\n#endif", ["macro MAX"]),
        ("#if 0\nint a;\n#define B\n#else\nint c;\n#endif", ["variable c"]),
        ("#if A\nint a;\n#else\nint b;\n#endif", ["variable a", "variable b"]),
        (
            "void f(void) {\n#if A\nif (a) {\n#else\nif (b) {\n#endif\n  }\n }\nint g;",
            ["function f", "variable g"],
        ),
        ("void f(void) { g(\"}\", '}'); /* } */ }\nint h;", ["function f", "variable h"]),
    ],
)
def test_definitions(text, expected):
    assert outline(text) == expected


def test_prototypes_and_typedefs_point_elsewhere():
    text = "extern int a;\nint f(void);\ntypedef struct loop_s loop_t;"
    variable, function, alias = facts_of("a.h", text).definitions
    assert variable.declaration
    assert function.declaration
    assert alias.bases == ("loop_s",)


USES = """\
#include <count.h>
#define TWICE(count) (count + total)
int count(struct file *file, int size);
int f(struct file *file) {
    int a = size * 2, b;  // count
    puts("count");
    return count(file, a * size) + file->ops->count(b) + ((T *)a)->count;
}
void g(int count) { use(count); }
"""


def test_scanner_skips_comments_strings_definitions_and_locals():
    facts = parse("c", USES, "a.c")
    assert not facts.references
    scan = scanner_of("c", USES, facts)
    found = scan("count")
    assert [(use.line, use.kind, use.receiver) for use in found] == [
        (7, "call", ""),
        (7, "call", "file().ops"),
        (7, "reference", "?"),
    ]
    everything = scan(None)
    assert found == [use for use in everything if use.name == "count"]
    assert [use.line for use in everything if use.name == "size"] == [5, 7]
    assert [use.line for use in everything if use.name == "file"] == [3, 4]
    assert not {"a", "b"} & {use.name for use in everything}
    assert scan("coun") == scan("ount") == scan("") == []


@pytest.mark.parametrize("path", ["a.c", "a.cpp"])
@pytest.mark.parametrize("piece", ["{", "(", "a ", "/*", "struct a {", "#if A\n", "A(;", "a::"])
def test_repetitive_text_is_not_slow(path, piece):
    start = time.process_time()
    facts_of(path, piece * 5000)
    assert time.process_time() - start < 5


@pytest.mark.parametrize(
    ("manifest", "text"),
    [
        ("compile_flags.txt", "-I\nthird/api\n"),
        ("Makefile", "API = third/api\nCFLAGS += -O2 \\\n  -I$(API)\n# -Iother\n"),
        ("src/Makefile.am", "AM_CPPFLAGS = -I$(top_srcdir)/third/api\n"),
        ("meson.build", "inc = include_directories('.', 'third/api')\n"),
        ("CMakeLists.txt", "set(D ${PROJECT_SOURCE_DIR}/third/api)\ninclude_directories(${D})"),
        (
            "third/CMakeLists.txt",
            "target_include_directories(a PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_LIST_DIR}/api>)",
        ),
        (
            "build/compile_commands.json",
            json.dumps(
                [{"directory": "/b/build", "file": "../src/a.c", "command": "cc -I /b/third/api"}]
            ),
        ),
    ],
)
def test_include_folders_come_from_build_files(manifest, text):
    files = {"src/a.c": '#include "x.h"', "third/api/x.h": "", "other/x.h": ""}
    assert targets_of(files, "src/a.c") == {"x.h": "unresolved"}
    assert targets_of({**files, manifest: text}, "src/a.c") == {"x.h": ["third/api/x.h"]}


def test_only_quotes_look_beside_the_file_and_a_broken_database_loses_nothing():
    files = {
        "src/a.c": '#include "b.h"\n#include <string.h>',
        "src/b.h": "",
        "src/string.h": "",
        "include/b.h": "",
        "compile_commands.json": "[{",
    }
    assert targets_of(files, "src/a.c") == {"b.h": ["src/b.h"], "string.h": "external"}


def test_the_including_file_decides_between_architectures_or_nothing_does():
    files = {
        "Makefile": "FLAGS = -I$(srctree)/arch/$(ARCH)/api",
        "arch/arm/api/asm/io.h": "",
        "arch/x86/api/asm/io.h": "",
        "arch/x86/mm/a.c": '#include "asm/io.h"',
        "drivers/a.c": '#include "asm/io.h"',
    }
    assert targets_of(files, "arch/x86/mm/a.c") == {"asm/io.h": ["arch/x86/api/asm/io.h"]}
    assert targets_of(files, "drivers/a.c") == {"asm/io.h": "unresolved"}
