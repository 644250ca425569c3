"""A request under a layout. The same request and layout always give the same bytes."""

from collections.abc import Sequence
from dataclasses import dataclass

from memoryweb.gateway import briefing, carried
from memoryweb.gateway.archive import Archive
from memoryweb.gateway.conversation import Conversation, size_of
from memoryweb.gateway.levers import Lever, Levers
from memoryweb.gateway.messages import (
    BYTES_A_TOKEN,
    Json,
    blocks_of,
    clipped,
    dumps,
    is_reminder,
    is_thinking,
    marks_in,
    prompt_of,
    text_block,
    text_of,
    unmarked,
)

# Raise it with any change to what a layout gives, so that sessions under way are laid out anew.
VERSION = 3

# Shares of the limit.
_BRIEFING = 0.05
_PROMPT = 0.04  # each of the first and the latest
_DOCUMENTS = 0.2
_RECALLED = 0.004
_RESULTS = 0.0125
_LEAST_ROOM = 1200  # characters


def recipe(levers: Levers, limit: int) -> str:
    return " ".join([str(VERSION), str(limit), *sorted(levers - {Lever.RELAYOUT})])


def usual_head(limit: int) -> int:
    """The tokens that stand in for what is cut, to judge a cut by before it is made."""
    return int(_BRIEFING * limit)


@dataclass(frozen=True, slots=True)
class Rewritten:
    messages: list[Json]
    size: int  # estimated tokens of the whole request
    searches: int = 0  # in the newest turn, as is `recalled`
    recalled: int = 0
    loaded: frozenset[str] = frozenset()  # deferred tools that are now to be sent whole


class Rewriter:
    """Rewrites requests under one layout. It caches the briefing and the searches' results."""

    def __init__(
        self, conversation: Conversation, cut: int, made_at: int, levers: Levers, limit: int
    ) -> None:
        self.cut, self.made_at, self.prefix = cut, made_at, conversation.prefixes[made_at]
        self.recipe = recipe(levers, limit)
        self._levers, self._limit = levers, limit
        archived = conversation.messages[:cut]
        self._archive = Archive(archived)
        self._loaded = carried.loaded_tools(archived)
        opening = self._opening(archived)
        self._in_view = text_of(opening)
        self._head = [{"role": "user", "content": opening}, *_system_message(archived)]
        self._head_size = sum(size_of(message, len(dumps(message))) for message in self._head)
        self._recalls: dict[str, tuple[str, int]] = {}
        self._results: dict[tuple[str, int], str] = {}

    def fits(self, conversation: Conversation) -> bool:
        later = conversation.prefixes[self.made_at : -1]
        return bool(later) and later[0] == self.prefix

    def rewrite(self, conversation: Conversation, *, afresh: bool = True) -> Rewritten:
        """Without `afresh`, it searches nothing, and only replays what it added before."""
        messages, newest = self._marked_head(conversation), conversation.newest
        added = searches = recalled = 0
        calls: dict[str, Json] = {}
        for index, message in enumerate(conversation.messages[self.cut :], self.cut):
            given = blocks = blocks_of(message)
            if message["role"] == "assistant":
                calls = {block["id"]: block for block in blocks if _is_search(block)}
                if index < self.made_at and any(map(is_thinking, blocks)):
                    blocks = [b for b in blocks if not is_thinking(b)] or [text_block("…")]
            elif message["role"] == "user":
                if calls and Lever.SEARCH in self._levers:
                    blocks = [self._answered(block, calls, afresh) for block in blocks]
                    answered = [
                        new for new, old in zip(blocks, given, strict=True) if new is not old
                    ]
                    added += sum(len(block["content"]) for block in answered)
                    searches = len(answered) * (index == newest)
                text, count = self._recall(conversation, index, afresh)
                if text:
                    blocks = [*blocks, text_block(text)]
                    added, recalled = added + len(text), count * (index == newest)
            messages.append(message if blocks is given else {**message, "content": blocks})
        kept = conversation.fixed + self._head_size + conversation.size_from(self.cut)
        tools = conversation.body.get("tools") or ()
        added += sum(len(dumps(tool)) for tool in tools if tool.get("name") in self._loaded)
        return Rewritten(messages, kept + added // BYTES_A_TOKEN, searches, recalled, self._loaded)

    def _opening(self, archived: Sequence[Json]) -> list[Json]:
        """The first prompt, the briefing, and the prompt that the kept turns are answering."""
        first, *later = [archived[0], *filter(prompt_of, archived[1:])]
        text = briefing.briefing(self._archive, self._levers, self._room(_BRIEFING))
        documents = carried.documents(archived, int(_DOCUMENTS * self._limit))
        blocks = [*documents, *self._prompt(first), *carried.summary(archived), text_block(text)]
        if later:
            blocks += [text_block("The user's latest message before the turns that follow:")]
            blocks += self._prompt(later[-1])
        return blocks

    def _prompt(self, message: Json) -> list[Json]:
        blocks, room = [], self._room(_PROMPT)
        for block in map(unmarked, blocks_of(message)):
            if is_reminder(block):
                blocks.append(block)  # the project's instructions
            elif block.get("type") == "text":
                if room > 100:
                    blocks.append({**block, "text": clipped(block["text"], room)})
                room -= len(block["text"])
            elif block.get("type") == "image" and room > 0:
                blocks.append(block)
                room -= size_of({"content": [block]}, len(dumps(block))) * BYTES_A_TOKEN
        return blocks

    def _marked_head(self, conversation: Conversation) -> list[Json]:
        """The last cache mark that was cut moves here, so that marks stay few and in order."""
        *head, last = self._head
        cut = (
            m
            for message in conversation.messages[self.cut - 1 :: -1]
            for m in marks_in(message)[::-1]
        )
        if (mark := next(cut, None)) and last["content"]:
            *blocks, end = last["content"]
            last = {**last, "content": [*blocks, {**end, "cache_control": mark}]}
        return [*head, last]

    def _answered(self, block: Json, calls: dict[str, Json], afresh: bool) -> Json:
        """The tool itself knows nothing. Its result is put in here, from this request's archive."""
        call = calls.get(block.get("tool_use_id", ""))
        if call is None or block.get("is_error"):
            return block
        inputs = call["input"] if isinstance(call.get("input"), dict) else {}
        episode = inputs.get("episode")
        asked = str(inputs.get("query") or ""), episode if isinstance(episode, int) else 0
        if afresh and asked not in self._results:
            room = self._room(_RESULTS)
            self._results[asked] = briefing.search_results(self._archive, *asked, room)
        if asked not in self._results:
            return block
        answered = {**block, "content": self._results[asked]}
        if marks := marks_in({"content": [block]}):
            answered["cache_control"] = marks[-1]
        return answered

    def _recall(self, conversation: Conversation, index: int, afresh: bool) -> tuple[str, int]:
        key = conversation.prefixes[index + 1]
        if afresh and key not in self._recalls:
            wanted = Lever.AUTO in self._levers and index >= self.made_at
            prompt = prompt_of(conversation.messages[index]) if wanted else ""
            room = self._room(_RECALLED)
            found = prompt and briefing.recalled(self._archive, prompt, self._in_view, room)
            self._recalls[key] = found or ("", 0)
        return self._recalls.get(key, ("", 0))

    def _room(self, share: float) -> int:
        return max(int(share * self._limit * BYTES_A_TOKEN), _LEAST_ROOM)


def _is_search(block: Json) -> bool:
    name = str(block.get("name")) if block.get("type") == "tool_use" else ""
    return name.rpartition("__")[2] == briefing.SEARCH_TOOL


def _system_message(archived: Sequence[Json]) -> list[Json]:
    """All that were cut, as one: it must follow a user's turn and precede the assistant's."""
    blocks: dict[bytes, Json] = {}
    settings: Json = {}
    for message in archived:
        if message["role"] != "system":
            continue
        settings |= message.get("output_config") or {}
        if message.get("clear_at") == "next_user_message":
            continue  # the model no longer sees it
        for block in map(unmarked, blocks_of(message)):
            key = dumps(block, sort=True)
            blocks.pop(key, None)  # said again, it counts from its later place
            blocks[key] = block
    if not (blocks or settings):
        return []
    configured = {"output_config": settings} if settings else {}
    return [{"role": "system", "content": [*blocks.values()], **configured}]
