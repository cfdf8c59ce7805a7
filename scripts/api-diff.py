"""Lists what the API pages of one build have, and those of another lack: scripts/api-diff.py OLD_DOCS NEW_DOCS

cargo-semver-checks cannot follow the re-exports from the workspace's other crates, and rustdoc can. It exits 1 if
anything is missing that has not been announced.
"""

import html
import re
import sys
from pathlib import Path

#: The breaks since the last release. CHANGELOG.md has the upgrade step for each.
ANNOUNCED = re.compile(r"pub (const (WATER_)?WGSL|fn (uniform|checked_uniform|water_table|edit_table))\b")
#: These take a `Ticker` in place of a `Backend`, which is one, as is any pointer to it. So every call still compiles.
WIDENED = re.compile(r"pub async fn (catch_up|check|live)\(")
#: rustdoc spells an item of another crate in its own way.
SPELLINGS = [
    (r"(?<=\() |, (?=\))|<'a>$|'static | = \".*\"", ""),
    (r"(?<=ExactSizeIterator)<Item = \w+>", ""),
    ("NonZeroUsize", "NonZero<usize>"),
]
SIGNATURE = re.compile(r'class="code-header">(.*?)</h\d>|class="structfield section-header">(.*?)</code>', re.DOTALL)
#: A type's declaration, up to its fields or variants, which have headings of their own.
DECLARATION = re.compile(r'class="rust item-decl">(.*?)(?:[{(]|</pre>)', re.DOTALL)


def plain(markup: str, type_name: str) -> str:
    text = " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())
    for pattern, replacement in [(r"\bSelf\b", type_name), *SPELLINGS]:
        text = re.sub(pattern, replacement, text)
    return text


def signatures(folder: Path) -> set[tuple[str, str]]:
    found = set()
    for page in folder.rglob("*.*.html"):
        # Blanket implementations follow from the rest.
        text = page.read_text().split('id="blanket-implementations"')[0]
        declarations = re.findall('class="rust item-decl">(.*?)</pre>', text, re.DOTALL)
        if page.name.startswith(("struct.", "enum.", "trait.")):
            declarations = DECLARATION.findall(text)
        for markup in declarations + ["".join(groups) for groups in SIGNATURE.findall(text)]:
            signature = plain(markup, page.name.split(".")[1])
            # The methods of a trait follow from its `impl`.
            if not signature.startswith("fn "):
                found.add((page.relative_to(folder).as_posix(), signature))
    return found


if __name__ == "__main__":
    old, new = (signatures(Path(folder)) for folder in sys.argv[1:])
    assert old, "the old pages hold no signature"
    missing = sorted((page, signature) for page, signature in old - new if not WIDENED.match(signature))
    for page, signature in missing:
        print("announced" if ANNOUNCED.match(signature) else "MISSING", page, signature, sep="  ")
    print(f"{len(old) - len(missing)} of {len(old)} signatures still hold")
    sys.exit(not all(ANNOUNCED.match(signature) for _, signature in missing))
