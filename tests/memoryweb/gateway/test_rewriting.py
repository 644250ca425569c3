"""What is sent under a layout."""

import copy

from memoryweb.gateway import carried
from memoryweb.gateway.levers import ALL, Lever
from memoryweb.gateway.rewriting import Rewriter, recipe
from tests.memoryweb.gateway.messages import (
    MARK,
    assistant,
    conversation,
    text,
    tool_result,
    tool_use,
    user,
)

LIMIT = 10_000
START = [user("Dig the bed."), assistant("The gasket is brass."), user("Sow the peas.")]
THINKING = {"type": "thinking", "thinking": "I wonder.", "signature": "s"}


def rewritten(*messages, cut=3, made_at=4, levers=ALL):
    talk = conversation(*messages)
    return Rewriter(talk, cut, made_at, levers, LIMIT).rewrite(talk)


def searched(result, name="mcp__recall__search_archive", **options):
    asked = assistant(tool_use(name, query="gasket"))
    return rewritten(*START, asked, user(result), **options)


def test_the_first_prompt_the_briefing_and_the_latest_prompt_open_the_request():
    opening, *kept = rewritten(*START, assistant("Sown."), user("Rest.")).messages
    first, told, _, latest = (block["text"] for block in opening["content"])
    assert (first, told[:9], latest) == ("Dig the bed.", "<archive>", "Sow the peas.")
    assert kept == [assistant("Sown."), user("Rest.")]


def test_the_clients_request_is_not_changed():
    talk = conversation(*START, assistant(THINKING, "Sown."), user("Which gasket?"))
    before = copy.deepcopy(talk.body)
    assert Rewriter(talk, 3, 4, frozenset({Lever.AUTO}), LIMIT).rewrite(talk).recalled == 1
    assert talk.body == before


def test_a_long_first_prompt_is_clipped_but_the_projects_instructions_are_whole():
    instructions = f"<system-reminder>{'rule ' * 2000}</system-reminder>"
    first = user(instructions, "start " + "x" * 9000 + " end", "A second block.")
    sent = rewritten(first, assistant("Ok."), user("Rest."), cut=1, made_at=2)
    whole, clipped, told = (block["text"] for block in sent.messages[0]["content"])
    assert (whole, len(clipped), told[:9]) == (instructions, 1600, "<archive>")
    assert clipped.startswith("start") and clipped.endswith("end")


def test_thinking_from_before_the_layout_is_dropped_and_later_thinking_stays():
    later = [assistant(THINKING), user("a"), assistant(THINKING, "Sown."), user("b")]
    _, emptied, _, thought, _ = rewritten(*START, *later).messages
    assert (emptied, thought) == (assistant("…"), assistant(THINKING, "Sown."))


def test_only_the_last_mark_that_was_cut_moves_to_the_end_of_the_opening():
    hour = MARK | {"ttl": "1h"}
    marked = [user(text("Dig.", cache_control=hour)), assistant(text("Dug.", cache_control=MARK))]
    opening = rewritten(*marked, user("Sow."), assistant("Sown."), user("Rest.")).messages[0]
    assert [block.get("cache_control") for block in opening["content"]] == [None] * 3 + [MARK]


def test_system_messages_that_were_cut_become_one_without_repeats_or_lapsed_ones():
    def system(words, **fields):
        return {"role": "system", "content": words, **fields}

    cut = [
        user("Dig."),
        system("Be brief.", output_config={"effort": "low"}),
        system("Use tabs."),
        system("Only for now.", clear_at="next_user_message", output_config={"effort": "high"}),
        system("Be brief."),
    ]
    joined = rewritten(*cut, assistant("Dug."), user("Rest."), cut=5, made_at=6).messages[1]
    assert joined == system(
        [text("Use tabs."), text("Be brief.")], output_config={"effort": "high"}
    )


def test_a_searchs_stand_in_is_replaced_and_keeps_its_cache_mark():
    sent = searched(tool_result([text("A stand-in.", cache_control=MARK)]))
    found = "[episode 1, assistant]\nThe gasket is brass."
    assert sent.messages[-1] == user(tool_result(found, cache_control=MARK))
    assert sent.searches == 1


def test_a_refused_search_another_tool_and_a_lever_that_is_off_leave_the_result_alone():
    refused, result = tool_result("The user said no.", is_error=True), tool_result("Its own.")
    assert searched(refused).messages[-1] == user(refused)
    assert searched(result, name="my_search_archive").messages[-1] == user(result)
    assert searched(result, levers=ALL - {Lever.SEARCH}).messages[-1] == user(result)


def test_a_layout_fits_its_own_history_and_what_grows_from_it():
    history = [*START, assistant("Sown."), user("Rest.")]
    layout = Rewriter(conversation(*history), 3, 4, ALL, LIMIT)
    assert layout.fits(conversation(*history, assistant("Ok."), user("More.")))
    assert layout.fits(conversation(*history[:4], user("Something else.")))
    assert not layout.fits(conversation(*START, assistant("Not sown."), user("Rest.")))
    assert not layout.fits(conversation(*START))


def test_stopping_new_cuts_keeps_the_recipe_and_anything_else_changes_it():
    assert recipe(ALL - {Lever.RELAYOUT}, LIMIT) == recipe(ALL, LIMIT)
    assert recipe(ALL - {Lever.AUTO}, LIMIT) != recipe(ALL, LIMIT) != recipe(ALL, LIMIT + 1)


def test_the_latest_documents_that_fit_are_carried_once_and_the_rest_are_named():
    def document(title):
        return {"type": "document", "title": title, "source": {"type": "text", "data": "x" * 400}}

    archived = [
        user(document("Old")),
        user(document("New")),
        user(document("New") | {"cache_control": MARK}),
    ]
    assert carried.documents(archived, 200) == [
        text("[Old was attached, and is no longer in view.]"),
        document("New"),
    ]


def test_only_the_apis_last_summary_is_carried():
    summaries = [assistant({"type": "compaction", "content": words}) for words in ("A", "B", None)]
    assert carried.summary(summaries) == [text("A summary of the conversation's start:\nB")]
    assert carried.summary(START) == []


def test_tools_that_either_kind_of_search_loaded_are_no_longer_deferred():
    def reference(name):
        return {"type": "tool_reference", "tool_name": name}

    by_api = {"type": "tool_search_tool_result", "content": {"tool_references": [reference("Sow")]}}
    loaded = carried.loaded_tools([user(tool_result([reference("Dig")])), assistant(by_api)])
    tools = [{"name": name, "defer_loading": True} for name in ("Dig", "Sow", "Reap")]
    assert carried.with_loaded(tools, loaded) == [{"name": "Dig"}, {"name": "Sow"}, tools[2]]
