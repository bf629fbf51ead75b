import json
import shutil
import subprocess
from pathlib import Path

import pytest

from app.web import assets
from app.web.bundling import join
from app.web.minifying import minify

ROOT = Path(__file__).parents[2]
#: Reads {path: [source, minified]}, and prints the paths where the two are different programs.
COMPARE = """
const { parse } = require("espree");
const tree = (source) => JSON.stringify(
  parse(source, { ecmaVersion: "latest", sourceType: "module" }),
  (key, value) => (key === "start" || key === "end" ? undefined : value),
);
const pairs = JSON.parse(require("fs").readFileSync(0));
for (const [path, [one, other]] of Object.entries(pairs))
  if (tree(one) !== tree(other)) console.log(path);
"""


def test_every_script_is_the_same_program_once_minified():
    """rjsmin does not parse, so it could misread a template inside a template."""
    if not shutil.which("node") or not (ROOT / "node_modules/espree").exists():
        pytest.skip("ESLint's parser is missing. Run: npm install")
    scripts = {path: source for path, source in assets.files().items() if path.endswith(".js")}
    scripts["joined.js"] = join(scripts, "js/play-round.js")
    pairs = {path: [text.decode(), minify(path, text).decode()] for path, text in scripts.items()}
    changed = subprocess.check_output(
        ["node", "-e", COMPARE], input=json.dumps(pairs), text=True, cwd=ROOT
    )
    assert changed.split() == []


def test_a_style_sheet_keeps_its_strings_and_the_spaces_that_mean_something():
    source = b"""/* It's a "comment". */
.a :is(b, c) > d {
  content: "/* x */  y: z";
  width: calc(1em + 2px); /* why */
  --empty: ;
}
"""
    assert minify("a.css", source).strip() == (
        b'.a :is(b,c) > d{content:"/* x */  y: z";width:calc(1em + 2px);--empty: ;}'
    )
