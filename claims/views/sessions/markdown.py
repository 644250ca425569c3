"""A reply's Markdown as HTML that can run nothing and load nothing."""

from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any

from django.utils.safestring import SafeString

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# A reply's headings are not the page's, and a table's alignment is an inline style.
_TAGS = {
    "heading_open": '<p class="heading">',
    "heading_close": "</p>",
    "table_open": '<table tabindex="0">',
    "th_open": "<th>",
    "td_open": "<td>",
}


def as_html(markdown: str) -> SafeString:
    return SafeString(_parser().render(markdown))


def with_code(line: str) -> SafeString:
    """A title or a point, in which only `code` is markup."""
    if "`" not in line:
        return SafeString(escape(line))
    parts = escape(line).split("`")
    if len(parts) % 2 == 0 or not all(parts[1::2]):
        return SafeString("`".join(parts))
    return SafeString("".join(f"<code>{p}</code>" if n % 2 else p for n, p in enumerate(parts)))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"html": False, "breaks": True})
    parser.enable(["table", "strikethrough"]).disable("image")
    for name, tag in _TAGS.items():
        parser.add_render_rule(name, lambda *_, tag=tag: tag)
    parser.add_render_rule("link_open", _link)
    return parser


def _link(renderer: Any, tokens: Any, at: int, *_: Any) -> str:
    """A path in the agent's folder leads nowhere here, so only a web address is a link."""
    address = escape(str(tokens[at].attrGet("href")))
    is_web = address.lower().startswith(("https://", "http://"))
    return f'<a href="{address}" rel="noreferrer">' if is_web else f'<a title="{address}">'
