"""A script or style sheet with all that it imports, as one file.

Over plain http a phone fetches six files at a time, and learns of a module's imports only once it
has the module, so the table's fifty files took seconds. They are joined when first asked for: the
sources stay ordinary modules, and there is nothing to build.
"""

import posixpath
import re
from collections.abc import Mapping

_IMPORT = re.compile(r'^import \{([^}]*)\} from "([^"]+)";$', re.MULTILINE)
_LATER_IMPORT = re.compile(r'\bimport\("(\.[^"?]+)"\)')
_EXPORT = re.compile(r"^export ((?:async function|function|class|const) (\w+))", re.MULTILINE)
_EXPORT_LIST = re.compile(r"^export \{([\w, ]*)\};$", re.MULTILINE)
_OTHER_FORMS = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)
_CSS_IMPORT = re.compile(r'^@import url\("([^"]+)"\);$', re.MULTILINE)
_CSS_URL = re.compile(r'url\("(?!data:|#)([^"]+)"\)')


def join(files: Mapping[str, bytes], path: str) -> bytes:
    joiner = _join_styles if path.endswith(".css") else _join_scripts
    return joiner(files, path).encode()


def _join_scripts(files: Mapping[str, bytes], entry: str) -> str:
    """Each module becomes a block, in the order in which a browser would run them."""
    blocks: dict[str, str] = {}
    exported: dict[str, str] = {}

    def add(path: str, importers: tuple[str, ...]) -> None:
        if path in importers:
            raise ValueError(f"{path} imports itself, through {importers[-1]}")
        if path in blocks:
            return

        def take(found: re.Match[str]) -> str:
            imported = _beside(path, found[2])
            add(imported, (*importers, path))
            return f'const {{{found[1].replace(" as ", ": ")}}} = modules["{imported}"];'

        def later(found: re.Match[str]) -> str:
            """It is now found from the entry's address, and comes joined in its turn."""
            way = posixpath.relpath(_beside(path, found[1]), posixpath.dirname(entry))
            return f'import("./{way}?joined")'

        source = _LATER_IMPORT.sub(later, _IMPORT.sub(take, _text(files, path)))
        listed = [names for names in _EXPORT_LIST.findall(source) if names]
        names = ", ".join([name for _, name in _EXPORT.findall(source)] + listed)
        exported[path] = names
        source = _EXPORT_LIST.sub("", _EXPORT.sub(r"\1", source))
        if other := _OTHER_FORMS.search(source):
            raise ValueError(f"{path} cannot be joined, because of: {other[0]}")
        blocks[path] = f'{{ // {path}\n{source}modules["{path}"] = {{ {names} }};\n}}\n'

    add(entry, ())
    exports = exported[entry] and f'export const {{ {exported[entry]} }} = modules["{entry}"];\n'
    return "const modules = {};\n" + "".join(blocks.values()) + exports


def _join_styles(files: Mapping[str, bytes], path: str) -> str:
    def inline(found: re.Match[str]) -> str:
        folder = posixpath.dirname(found[1])
        imported = _join_styles(files, _beside(path, found[1]))
        return _CSS_URL.sub(lambda url: f'url("{posixpath.join(folder, url[1])}")', imported)

    return _CSS_IMPORT.sub(inline, _text(files, path))


def _text(files: Mapping[str, bytes], path: str) -> str:
    # Git on Windows may have changed the line endings.
    return files[path].decode().replace("\r\n", "\n")


def _beside(path: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), relative))
