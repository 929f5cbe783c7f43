"""The packed archives, under Node: what starts quickly, and that nothing is missing afterwards."""

import json
import re

from jsonschema import Draft202012Validator


def test_ordinary_use_needs_only_the_boot_archives_and_never_pydantic(pyodide):
    code = """
import sys, pyrules_worker
pyrules_worker.start()
from pyrules.bridge.startup import rehearse
rehearse()
print(sorted({"pydantic", "markdown_it", "tomlkit", "micropip", "tomllib"} & set(sys.modules)))
"""
    assert pyodide(code, later=False) == "[]\n"


def test_reading_a_link_waits_for_one_archive_only(pyodide):
    code = """
import sys, pyrules_worker
pyrules_worker.start()
pyrules_worker.arrived("pyrules-later")
from pyrules.bridge.startup import rehearse_reading
rehearse_reading()
print("pyrules.files.contents" in sys.modules)
"""
    assert pyodide(code) == "True\n"


def test_a_module_that_has_not_arrived_is_not_taken_for_absent(pyodide):
    code = """
import pyrules_worker
pyrules_worker.start()
for attempt in (lambda: b"x".decode("cp437"), lambda: __import__("no_such_module")):
    try:
        attempt()
    except BaseException as error:
        print(type(error).__name__)
"""
    assert pyodide(code, later=False).split() == ["NotArrived", "ModuleNotFoundError"]


def test_a_request_names_the_archive_that_it_waits_for(pyodide):
    code = """
import pyrules_worker
pyrules_worker.start()
for name in ("markdown_it", "tomlkit", "pyrules.view.text.formats", "pydantic"):
    try:
        __import__(name)
    except pyrules_worker.NotArrived:
        print(pyrules_worker.wanted())
"""
    wanted = ["markdown", "tomlkit", "pyrules-later", "library-later"]
    assert pyodide(code, later=False).split() == wanted


def test_every_import_in_our_code_is_served_by_the_packed_library(pyodide):
    code = """
import dis, importlib, marshal, pathlib, pyrules, micropip

def imports(code):
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "IMPORT_NAME")
    for inner in code.co_consts:
        if isinstance(inner, type(code)):
            yield from imports(inner)

files = pathlib.Path(pyrules.__path__[0]).rglob("*.pyc")
for name in {name for file in files for name in imports(marshal.loads(file.read_bytes()[16:]))}:
    print(importlib.import_module(name).__name__)
"""
    assert {"difflib", "pydantic", "tomllib"} <= set(pyodide(code).split())


def test_the_site_names_no_other_host_and_no_absolute_path(site_files):
    for name in ("index.html", "micropip.html", "app.webmanifest"):
        # The policy allows a webhook that the user pastes. Nothing is fetched from there.
        text = site_files[name].decode().replace("https://discord.com/api/webhooks/", "")
        assert not re.search(r"""https?:|["']/\w""", text), name


def test_every_page_has_a_policy_without_inline_script_or_eval(site_files):
    for name in (name for name in site_files if name.endswith(".html")):
        [policy] = re.findall(rb'Content-Security-Policy" content="([^"]*)"', site_files[name])
        assert policy.startswith(b"default-src 'none'"), name
        assert not re.search(rb"'unsafe-|script-src[^;]*(data:|\*)", policy), name


def test_the_notices_cover_the_runtime_and_the_bundles(site_files):
    notices = site_files["notices.html"].decode()
    for part in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION LICENSE", "Open Font"):
        assert part in notices
    for package in ("pydantic_core", "tomlkit", "preact", "workbox-core", "xz-decompress"):
        assert f"<summary>{package} " in notices
    assert "<pre></pre>" not in notices
    assert "@" not in re.sub(
        "(?s)<!--email_off-->.*<!--/email_off-->", "", notices.partition("<body")[2]
    )


def test_the_schemas_are_published_where_the_manual_says(site_files):
    for name in ("campaign", "character", "game", "library"):
        validator = Draft202012Validator(json.loads(site_files[f"schemas/{name}.json"]))
        validator.check_schema(validator.schema)
        assert not validator.is_valid({"format": 99})
