"""Checks that the imports of src/ point down the table in docs/architecture.md, and never go in a circle.

It prints nothing and exits 0 if they do. A name is followed through re-exports to the file that defines it.
"""

import re
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parent.parent
USE = re.compile(r"^\s*(pub(?:\(\w+\))? )?use ([^;]+);", re.M)


def paths(tree):
    """The paths in a `use` tree, each as a tuple of names."""
    tree = tree.strip()
    if "{" not in tree:
        return [tuple(name for name in tree.split(" as ")[0].split("::") if name != "self")] if tree else []
    prefix, body = tree[:-1].split("{", 1)
    parts, depth = [""], 0
    for character in body:
        depth += (character == "{") - (character == "}")
        if character == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return [path for part in parts if part.strip() for path in paths(prefix + part.strip())]


def read_modules():
    """Each module's code by its path, without comments and tests."""
    modules = {}
    for file in (ROOT / "src").rglob("*.rs"):
        name = file.relative_to(ROOT / "src").with_suffix("").parts
        if "tests" not in name and name[-1] != "main":
            code = re.sub(r"//.*", "", file.read_text()).split("mod tests {")[0]
            modules[name[:-1] if name[-1] in ("mod", "lib") else name] = code
    return modules


def home(modules, module, path):
    """The module that defines what a path names, seen from `module`. None if that is another crate."""
    if path[0] == "crate":
        module, path = (), path[1:]
    elif path[0] != "super" and module + path[:1] not in modules:
        return None
    for name in path:
        if name == "super":
            module = module[:-1]
        elif module + (name,) in modules:
            module += (name,)
        else:
            exports = [each for public, tree in USE.findall(modules[module]) if public for each in paths(tree)]
            return next((home(modules, module, each) for each in exports if each[-1] == name), None) or module
    return module


def imports(modules, module):
    code = modules[module]
    used = [path for public, tree in USE.findall(code) if not public for path in paths(tree)]
    spelled_out = [tuple(text.split("::")) for text in re.findall(r"\b(?:crate|super)(?:::\w+)+", USE.sub("", code))]
    return {home(modules, module, path) for path in used + spelled_out} - {None, module, ()}


def faults(modules, rows):
    graph = {module: imports(modules, module) for module in modules if module}
    found = [f"{folder} is not in the table" for folder in {module[0] for module in graph} - set(rows)]
    for module, used in graph.items():
        found += [f"{module} imports {other}, above it" for other in used if rows.get(other[0], 0) < rows.get(module[0], 0)]
    folders = {}
    for module, used in graph.items():
        folders.setdefault(module[0], set()).update(other[0] for other in used if other[0] != module[0])
    for edges in (graph, folders):
        try:
            TopologicalSorter(edges).prepare()
        except CycleError as error:
            found.append(f"a circle: {error.args[1]}")
    return found


if __name__ == "__main__":
    page = (ROOT / "docs/architecture.md").read_text()
    table = [line.split("|")[1] for line in page.splitlines() if line.startswith("| `src/")]
    rows = {folder: row for row, cell in enumerate(table) for folder in re.findall(r"`src/(\w+)", cell)}
    modules = read_modules()
    # The check must be able to fail, on an import that points up and on a circle within one folder.
    assert faults({**modules, ("math", "lane"): "use crate::World;"}, rows)
    assert faults({**modules, ("math", "lane"): "use super::{fixed::ONE};"}, rows)
    sys.exit("\n".join(faults(modules, rows)) or None)
