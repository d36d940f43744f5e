"""Compares codeq's import edges with those of a language's own tool."""

import os
from collections.abc import Collection
from pathlib import Path

Edge = tuple[str, str]


def codeq_edges(root: Path, suffixes: tuple[str, ...], kinds: Collection[str]) -> set[Edge]:
    """Edges of these kinds from files with these suffixes, as paths relative to the root."""
    from codeq.languages.catalog import BY_NAME
    from codeq.languages.detection import detect
    from codeq.languages.parsing import parse
    from codeq.languages.resolution import Tree, load_resolver

    def read(path: str) -> str:
        return (root / path).read_text("utf-8-sig", "replace")

    paths = [
        os.path.relpath(os.path.join(folder, name), root)
        for folder, _, names in os.walk(root)
        for name in names
        if not {".git", "node_modules"} & set(folder.split("/"))
        and os.path.isfile(os.path.join(folder, name))
    ]
    parsed, providers, resolvers = {}, {}, {}
    for path in sorted(paths):
        if path.endswith(suffixes):
            language = detect(path, read(path))
            parsed[path] = language, parse(language, read(path), path)._replace(references=())
            for name in parsed[path][1].provides:
                providers.setdefault(name, []).append(path)
    tree = Tree(paths, read, lambda: providers, root.name)
    edges = set()
    for path, (language, facts) in parsed.items():
        module = BY_NAME[language].resolver
        if module not in resolvers:
            resolvers[module] = load_resolver(module, tree)
        for link in resolvers[module].resolve(path, facts):
            if link.source.kind in kinds:
                edges.update((path, file) for file in link.files if file != path)
    return edges


def report(label: str, found: set[Edge], expected: set[Edge], target: float) -> bool:
    """Print precision, recall and the first differences; say whether both meet the target."""
    agreed = len(found & expected)
    precision, recall = agreed / max(len(found), 1), agreed / max(len(expected), 1)
    for heading, edges in (("only codeq", found - expected), ("only the peer", expected - found)):
        for source, destination in sorted(edges)[:15]:
            print(f"  {heading}: {source} -> {destination}")
    print(f"{label}: precision {precision:.4f}, recall {recall:.4f}, {len(expected)} edges")
    return min(precision, recall) >= target
