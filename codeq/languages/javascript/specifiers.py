"""Finds the file that a module's specifier means."""

import posixpath
import re
from collections.abc import Collection

from codeq.core.facts import PROVIDED, Import, Link
from codeq.languages.common.declarers import closest_declarer
from codeq.languages.common.manifests import strings
from codeq.languages.css.parser import STYLE
from codeq.languages.javascript.aliases import ANY, Aliases
from codeq.languages.javascript.assets import served_file
from codeq.languages.javascript.builds import OUTPUT_FOLDER, source_of
from codeq.languages.javascript.files import Files
from codeq.languages.javascript.nuxt_components import Components
from codeq.languages.javascript.packages import Package, Packages, split_specifier
from codeq.languages.javascript.tsconfig import Config, Configs, config_file
from codeq.languages.resolution import (
    Tree,
    ancestors,
    external,
    internal,
    join,
    unresolved,
)

RELATIVE = re.compile(r"\.\.?(?:/|$)")
# No registry package can have such a name, so it must be an alias for a project file.
_ALIAS = re.compile(r"[#~/]|@/|\$lib(?:/|$)")
_DECLARATIONS, _TYPESCRIPT = re.compile(r"\.d\.[cm]?ts$"), re.compile(r"\.[cm]?tsx?$")
_CONDITIONS = ("default", "node", "source")


class Specifiers:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.packages = Packages(tree)
        self.configs = Configs(tree, self._shared_config)
        self.components = Components(tree)
        self._aliases = Aliases(tree)

    def folder(self, folder: str, name: str, config: Config) -> str | None:
        """The folder that a specifier ending in "/" means."""
        if RELATIVE.match(name):
            found = [join(folder, name)]
        elif name.startswith("/"):
            found = [join(each, name[1:]) for each in ancestors(f"{folder}/")]
        else:
            file = f"{name}x"
            aliased = [path for each in self._aliases.of(folder, file) for path in each.paths]
            found = [posixpath.dirname(each) for each in (*config.aliased(file)[1], *aliased)]
            around = self.packages.around(folder) if name.startswith("$lib/") else []
            found += [join(each.folder, "src", name[1:]) for each in around]
        return next((each for each in found if each in self.tree.folders), None)

    def is_installed(self, folder: str, specifier: str) -> bool:
        name = split_specifier(specifier)[0]
        return any(each.requirement(name) is not None for each in self.packages.around(folder))

    def link(self, folder: str, source: Import, config: Config, files: Files) -> Link:
        # Bundlers take loaders and options, as in "raw-loader!./a.svg" and "./a.svg?raw".
        specifier = re.sub(r".*!(?=.)|\?.*", "", source.specifier)
        if source.form == "path":
            found = self._mentioned(folder, specifier, files)
        elif source.form == PROVIDED:
            found = closest_declarer(f"{folder}/", self.tree.providers.get(source.specifier, ()))
        elif source.form == "component":
            found = self.components.find(folder, specifier)
        elif source.form == "directive" or RELATIVE.match(specifier):
            found = _relative(folder, specifier, config, files)
            found = found or self._unbuilt(join(folder, specifier), files)
            if not found and "node_modules/" in specifier:
                return external(source)
        else:
            return self.bare(folder, specifier, source, config, files)
        return internal(source, found) if found else unresolved(source)

    def bare(self, folder: str, name: str, source: Import, config: Config, files: Files) -> Link:
        pattern, aliased = config.aliased(name)
        candidates = [("", each or ".") for each in aliased]
        candidates += [(base, name) for base in config.locations("baseUrl")]
        is_installed = self.is_installed(folder, name)
        aliases = [
            each
            for each in self._aliases.of(folder, name)
            # An installed package that tests replace with a double is still not the project's.
            if not (is_installed and (each.is_for_tests or each.pattern == ANY))
        ]
        candidates += [("", path or ".") for each in aliases for path in each.paths]
        if found := next(filter(None, (files.find(*each) for each in candidates)), None):
            return internal(source, found)
        replaced = [each.target for each in aliases if each.pattern != ANY]
        own = (each for each in replaced if self.packages.named(folder, split_specifier(each)[0]))
        name = next(own, name)
        paths = [each for each in replaced if each.startswith((".", "/"))]
        paths += aliased or [""] if pattern not in ("", ANY) else []
        is_alias = bool(paths) and not any("node_modules/" in each for each in paths)
        conditions = {*_CONDITIONS, *config.values("customConditions")}
        conditions.add("require" if source.form == "require" else "import")
        conditions.update(["types"] if files.typed else [])
        conditions.update(["sass", "style"] if source.form == STYLE else [])
        around = self.packages.around(folder)
        if around and name.startswith("#"):
            targets = around[0].mapped(name, conditions)
            if not targets or targets[0].startswith("."):
                found = self._target(around[0], targets, files)
                return internal(source, found) if found else unresolved(source)
            name = targets[0]
        package_name, subpath = split_specifier(name)
        if package_name == "$lib" and around:
            found = files.find(posixpath.join(around[0].folder, "src/lib"), subpath)
        elif package := self.packages.named(folder, package_name):
            found = self._in_package(package, subpath, conditions, files)
        elif name.startswith("/"):  # to a development server, the root is that of its project
            found = served_file(self.tree, folder, name)
        elif not _ALIAS.match(name) and (is_installed or not is_alias):
            return external(source)
        return internal(source, found) if found else unresolved(source)

    def _in_package(
        self, package: Package, subpath: str, conditions: Collection[str], files: Files
    ) -> str | None:
        if package.manifest.get("exports") is not None:
            targets = package.mapped(subpath, conditions)
        elif subpath == ".":
            targets = [*files.entries(package.manifest), "index"]
        else:
            targets = [subpath]
        found = self._target(package, targets, files)
        if found or not targets:
            return found
        # A bundle is often named for its package or format, and its source for the subpath.
        return files.find(posixpath.join(package.folder, "src"), subpath)

    def _target(self, package: Package, targets: list[str], files: Files) -> str | None:
        """The first target that exists, else the source of the first that has one.

        Declarations beside a TypeScript target were built from it.
        """
        folder = package.folder
        existing = list(filter(None, (files.find(folder, each) for each in targets)))
        if existing and _DECLARATIONS.search(existing[0]):
            typed = (e for e in existing if _TYPESCRIPT.search(e) and not _DECLARATIONS.search(e))
            return next(typed, existing[0])
        sources = (source_of(self.tree, self.configs, files, folder, each) for each in targets)
        return existing[0] if existing else next(filter(None, sources), None)

    def _unbuilt(self, path: str | None, files: Files) -> str | None:
        """The source for a path to a package's folder, or into output that is not there."""
        package = None if path is None else next(iter(self.packages.around(path)), None)
        if path is None or package is None:
            return None
        if path == package.folder:
            return self._target(package, files.entries(package.manifest), files)
        inside = path.removeprefix(package.folder).removeprefix("/")
        top = inside.partition("/")[0]
        if not OUTPUT_FOLDER.match(f"{top}/") or join(package.folder, top) in self.tree.folders:
            return None
        return self._target(package, [inside, f"{inside}/index"], files)

    def _mentioned(self, folder: str, text: str, files: Files) -> str | None:
        """The file that a string names, from the folder of its file or of its package."""
        bases = [folder, *(each.folder for each in self.packages.around(folder)[:1])]
        if not RELATIVE.match(text) and "/" not in text:
            bases = [folder]
        paths = filter(None, (join(base, text) for base in bases))
        return next(filter(None, map(files.file, paths)), None)

    def _shared_config(self, folder: str, specifier: str) -> str | None:
        name, subpath = split_specifier(specifier)
        package = self.packages.named(folder, name)
        if package is None:
            return None
        targets = package.mapped(subpath, ("default", "node", "require", "types"))
        targets += strings(package.manifest.get("tsconfig")) if subpath == "." else []
        found = (config_file(self.tree, package.folder, each) for each in (*targets, subpath))
        return next((each for each in found if each and each.endswith(".json")), None)


def _relative(folder: str, specifier: str, config: Config, files: Files) -> str | None:
    if found := files.find(folder, specifier):
        return found
    # `rootDirs` are merged into one folder.
    path, roots = join(folder, specifier) or "", config.locations("rootDirs")
    holders = [each for each in roots if not each or f"{path}/".startswith(f"{each}/")]
    if not path or not holders:
        return None
    rest = "./" + path.removeprefix(max(holders, key=len)).removeprefix("/")
    return next(filter(None, (files.find(root, rest) for root in roots)), None)
