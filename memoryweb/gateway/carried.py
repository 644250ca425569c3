"""What a cut must carry over, because the API would lose more than words with it."""

from collections.abc import Iterator, Sequence

from memoryweb.gateway.conversation import size_of
from memoryweb.gateway.messages import Json, blocks_of, dumps, flattened, text_block, unmarked


def summary(archived: Sequence[Json]) -> list[Json]:
    """The API's own last compaction, which stood for all that came before it."""
    blocks = (block for message in archived[::-1] for block in blocks_of(message)[::-1])
    text = next(
        (b["content"] for b in blocks if b.get("type") == "compaction" and b.get("content")), ""
    )
    return [text_block(f"A summary of the conversation's start:\n{text}")] if text else []


def documents(archived: Sequence[Json], room: int) -> list[Json]:
    """Those that the user attached, as many of the latest as fit in `room` tokens."""
    attached = {
        dumps(block, sort=True): block
        for message in archived
        for block in map(unmarked, blocks_of(message))
        if block.get("type") == "document"
    }
    kept = []
    for encoded, block in reversed(attached.items()):
        if (size := size_of({"content": [block]}, len(encoded))) <= room:
            kept.append(block)
            room -= size
        else:
            title = block.get("title") or "A document"
            kept.append(text_block(f"[{title} was attached, and is no longer in view.]"))
    return kept[::-1]


def loaded_tools(archived: Sequence[Json]) -> frozenset[str]:
    """The deferred tools that a tool search had loaded. Without its result they would vanish."""
    return frozenset(
        str(block.get("tool_name"))
        for message in archived
        for block in _with_search_results(message)
        if block.get("type") == "tool_reference"
    )


def with_loaded(tools: Sequence[Json], loaded: frozenset[str]) -> list[Json]:
    return [
        {key: value for key, value in tool.items() if key != "defer_loading"}
        if tool.get("name") in loaded
        else tool
        for tool in tools
    ]


def _with_search_results(message: Json) -> Iterator[Json]:
    for block in flattened(message):
        yield block
        if block.get("type") == "tool_search_tool_result":  # a search that the API ran itself
            yield from (block.get("content") or {}).get("tool_references") or ()
