import pytest

from app.web import assets
from app.web.bundling import join


def test_modules_run_once_each_in_the_order_of_their_imports():
    files = {
        "js/main.js": b'import { b } from "./lib/b.js";\nimport { a as c } from "./a.js";\nb(c);\n',
        "js/lib/b.js": b'import {\n  a,\n} from "../a.js";\r\nexport function b() {}\n',
        "js/a.js": b"export const a = 1;\n",
    }
    assert join(files, "js/main.js").decode().splitlines() == [
        "const modules = {};",
        "{ // js/a.js",
        "const a = 1;",
        'modules["js/a.js"] = { a };',
        "}",
        "{ // js/lib/b.js",
        "const {",
        "  a,",
        '} = modules["js/a.js"];',
        "function b() {}",
        'modules["js/lib/b.js"] = { b };',
        "}",
        "{ // js/main.js",
        'const { b } = modules["js/lib/b.js"];',
        'const { a: c } = modules["js/a.js"];',
        "b(c);",
        'modules["js/main.js"] = {  };',
        "}",
    ]


@pytest.mark.parametrize(
    "source", [b"export let a;", b'import * as a from "./a.js";', b'import { a } from "./a.js";']
)
def test_what_joining_would_change_the_meaning_of_is_refused(source):
    with pytest.raises(ValueError, match=r"a\.js"):
        join({"a.js": source}, "a.js")


def test_an_imported_style_sheet_still_finds_its_pictures():
    files = {
        "css/all.css": b'@import url("parts/a.css");\n',
        "css/parts/a.css": b'a { background: url("../../art/x.svg"), url("data:,"); }',
    }
    assert join(files, "css/all.css") == (
        b'a { background: url("parts/../../art/x.svg"), url("data:,"); }\n'
    )


def test_every_theme_and_the_table_page_can_be_joined():
    files = assets.files()
    for path in ["js/play.js", "css/table.css", *(p for p in files if p.endswith("/theme.css"))]:
        lines = join(files, path).decode().splitlines()
        assert not [line for line in lines if line.startswith(("import ", "@import "))]


def test_a_module_that_is_imported_later_is_found_from_the_entry_and_keeps_its_exports():
    sources = {
        "js/main.js": b'import { load } from "./deep/parts.js";\n',
        "js/deep/parts.js": b'export const load = () => import("./later.js");\n',
    }
    assert b'import("./deep/later.js?joined")' in join(sources, "js/main.js")
    assert b"export const { load }" in join(sources, "js/deep/parts.js")
