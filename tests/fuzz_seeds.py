"""Well-formed inputs for `test_fuzz` to damage."""

# A source file -> its text, the manifests that its resolver reads, and other files.
MANIFESTS = {
    "app/main.ts": (
        'import "@/a"; import "lib"; import "lib/x"; import "#in"; import "./a.js";',
        {
            "app/tsconfig.json": """{"extends": ["../base.json"], // note
                "references": [{"path": "../lib"}], "include": ["."], "compilerOptions":
                {"baseUrl": ".", "paths": {"@/*": ["./*"]}, "rootDirs": ["."]}}""",
            "base.json": '{"compilerOptions": {"outDir": "dist", "rootDir": "src"}}',
            "package.json": '{"workspaces": ["lib"], "imports": {"#in": "./app/a.ts"}}',
            "pnpm-workspace.yaml": "packages:\n  - 'lib'\n  - \"!old/**\"\n",
            "lib/package.json": """{"name": "lib", "main": "dist/x.js", "dependencies": {"z": "1"},
                "exports": {".": {"import": "./dist/x.js"}, "./*": ["./dist/*.js"]}}""",
        },
        "app/a.ts",
        "lib/src/x.ts",
    ),
    "main.py": (
        "import pkg.a\nfrom pkg import b\n",
        {
            "pyproject.toml": """[project]\nname = "pkg"
                [tool.setuptools]\npackage-dir = {"" = "code"}\npackages.find.where = ["code"]
                [tool.poetry]\npackages = [{include = "pkg", from = "code"}]
                [tool.pytest.ini_options]\npythonpath = ["code"]
                [tool.hatch.build.targets.wheel]\npackages = ["code/pkg"]\n""",
            "setup.cfg": "[options]\npackage_dir =\n =code\n[options.packages.find]\nwhere=code",
            "setup.py": 'setup(package_dir={"": "code"}, packages=find_packages("code"))',
            "tox.ini": "[pytest]\npythonpath = code\n",
        },
        "code/pkg/a.py",
    ),
    "main.go": (
        'package main\nimport "example.com/app/a"\nimport "example.com/b"\n',
        {
            "go.mod": 'module "example.com/app"\nreplace (\n\texample.com/b v1 => ./b // c\n)\n',
            "go.work": "go 1.22\nuse (\n\t.\n\t./b\n)\n",
        },
        "a/a.go",
        "b/b.go",
    ),
    "app/src/main.rs": (
        "mod a;\nuse crate::a::f;\nuse other::g;\n",
        {
            "app/Cargo.toml": """[package]\nname = "app"\nedition = "2021"\n[lib]\npath = "src/a.rs"
                [[bin]]\npath = "src/main.rs"\n[dependencies]\nother = {workspace = true}
                [target.unix.dependencies]\nb = {path = "../b", package = "b"}\n""",
            "Cargo.toml": '[workspace]\nmembers = ["*"]\ndependencies = {other = {path = "b"}}\n',
        },
        "app/src/a.rs",
        "b/Cargo.toml",
        "b/src/lib.rs",
    ),
    "main.c": (
        '#include "a.h"\n#include <b.h>\n',
        {
            "Makefile": "TOP := one\nCFLAGS += -I$(TOP) \\\n -isystem two # note\n",
            "CMakeLists.txt": 'set(TOP "one")\ninclude_directories(${TOP} $<BUILD_INTERFACE:two>)',
            "meson.build": "include_directories('one', 'two')\n",
            "compile_flags.txt": "-Ione\n-I\ntwo\n",
            "compile_commands.json": """[{"directory": "/project", "file": "main.c",
                "command": "cc -Ione", "arguments": ["cc", "-I", "two"]}]""",
        },
        "one/a.h",
        "two/a.h",
        "two/b.h",
    ),
    "main.php": (
        "<?php\nuse App\\A;\nuse Old_B;\n",
        {"composer.json": '{"autoload": {"psr-4": {"App\\\\": ["src/"]}, "psr-0": {"Old_": "x"}}}'},
        "src/A.php",
    ),
    "main.rb": ('require "a"\n', {"x.gemspec": 's.require_paths = ["code"]\n'}, "code/a.rb"),
    "main.lua": (
        'require("x.a")\n',
        {"x-1.rockspec": 'build = {modules = {\n["x.a"] = "code/b.lua",\n}}\n'},
        "code/b.lua",
    ),
    "main.zig": (
        'const a = @import("a");\n',
        {"build.zig": 'const a = b.addModule("a", .{ .root_source_file = b.path("b.zig") });\n'},
        "b.zig",
    ),
    "Sources/App/main.swift": (
        "import Core\n",
        {"Package.swift": 'Package(targets: [.target(name: "Core", path: "c", exclude: ["x"])])'},
        "c/a.swift",
    ),
    "Main.hs": (
        "module Main where\nimport A.B\n",
        {"x.cabal": "library\n  hs-source-dirs: one, . -- note\n  build-depends: base\n"},
        "one/A/B.hs",
    ),
    "lib/main.ex": (
        "defmodule App.Main do\n  alias App.Other\nend\n",
        {"mix.exs": 'defp deps, do: [{:app_other, "~> 1.0"}]\n'},
    ),
    "app/src/main/java/a/Main.java": (
        "package a;\nimport b.B;\nclass Main { B b; }\n",
        {
            "app/pom.xml": "<project><dependency><artifactId>one</artifactId></dependency>",
            "app/build.gradle": 'dependencies { implementation project(":one") }\n',
        },
        "one/pom.xml",
        "one/src/main/java/b/B.java",
        "two/pom.xml",
        "two/src/main/java/b/B.java",
    ),
    "app/Main.cs": (
        "using B;\nnamespace A;\nclass Main { Thing thing; }\n",
        {
            "app/app.csproj": """<Project><ProjectReference Include="..\\b\\b.csproj"/><!-- c -->
                <Compile Include="../b/**/*.cs"/><Using Include="B" Alias="C"/></Project>""",
            "Directory.Build.props": '<Project><Using Include="$(Name)"/></Project>',
        },
        "b/b.csproj",
        "b/Thing.cs",
    ),
}
# For resolvers that go by what files declare: the text of the other files in the same language.
DECLARED = {
    "app/src/main/java/a/Main.java": "package b;\npublic class B {}\n",
    "app/Main.cs": "namespace B;\npublic class Thing {}\n",
    "lib/main.ex": "defmodule App.MixProject do\nend\n",
}

DATA_FILES = {
    "a.json": '{"name": "app.main.run", // note\n "list": [1, {"deep": "a\\u00e9"}]}\n',
    "a.yaml": '# n\nname: "a.main"\nlist:\n  - deep: {a: [1]}\ntext: |\n  words\n---\n&a b: *a\n',
    "a.toml": '[tool."x.y"]\nname = "app.main:run" # n\ntext = """\nwords"""\n[[list]]\na = [1]\n',
    "a.ini": "[section]\n; note\nname = app.main\n  more\nother: 1\n",
    ".env": '# note\nexport NAME="value"\nOTHER=1\n',
    "a.md": "---\ntitle: x\n---\n# Title [link](a.md)\n```py\n# no\n```\nOther\n=====\n",
    "a.ipynb": """{"metadata": {"kernelspec": {"language": "python"}}, "cells": [
        {"cell_type": "code", "source": ["%magic\\n", "def f(): pass\\n"], "outputs": []}]}""",
}

SETTINGS = """budget = 1000
ignore = ["*.log", "!keep/**"]
[tags.billing]
description = "Money"
paths = ["src/{a,b}/**"]
words = ["invoice"]
imports = ["stripe"]
"""
