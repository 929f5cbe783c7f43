import json

import pytest

from pyrules.view.markdown import markdown_nodes


def text(words):
    return {"type": "text", "text": words}


def test_markdown_is_a_tree_in_which_html_stays_text():
    assert markdown_nodes("## <b>Hi</b>\n\n3. **a** [b](https://x.org)") == [
        {"type": "heading", "level": 2, "children": [text("<b>Hi</b>")]},
        {
            "type": "ordered_list",
            "start": 3,
            "children": [
                {
                    "type": "list_item",
                    "children": [
                        {"type": "strong", "children": [text("a")]},
                        text(" "),
                        {"type": "link", "href": "https://x.org", "children": [text("b")]},
                    ],
                }
            ],
        },
    ]


def test_only_web_links_are_links_and_no_picture_is_fetched():
    nodes = markdown_nodes("[a](javascript:x) [b](#/bin) [c](data:image/png;x) ![d](https://x.org)")
    assert {node["type"] for node in nodes[0]["children"]} == {"text"}


def test_deep_nesting_is_flattened():
    deep = json.dumps(markdown_nodes("*" * 4_000 + "a" + "*" * 4_000))
    assert (deep.count("children") <= 20, '"a"' in deep) == (True, True)


@pytest.mark.parametrize(
    "typed",
    [
        ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n") * 6,
        "|a" * 30 + "\n" + "|-" * 30 + "\n" + "a\n" * 30,
        f"[a]: https://x.org/{'y' * 5_000}\n\n" + "[a] " * 1_000,
        "- a\n" * 25_000,
    ],
    ids=["padded tables", "a small padded table", "a repeated address", "many parts"],
)
def test_what_would_be_out_of_proportion_is_shown_as_it_was_typed(typed):
    assert markdown_nodes(typed) == [{"type": "code_block", "text": typed}]


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("|a|b|c|\n|-|-|-|\n" + "||||\n" * 500, "table"),
        ("- A line of a long campaign's diary, **with** more.\n" * 1_900, "bullet_list"),
        ("<https://x.org/" + "李" * 50 + ">", "paragraph"),
        (">" * 12 + "a", "blockquote"),
    ],
    ids=["empty cells", "a long list", "an escaped address", "deep quotes"],
)
def test_dense_and_long_notes_are_still_markdown(typed, kind):
    assert [node["type"] for node in markdown_nodes(typed)] == [kind]
