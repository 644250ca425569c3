import json

from tests.factories import chat_line


def test_only_a_wrong_answer_with_no_hedge_has_misled(command, tmp_path):
    (tmp_path / "sources").mkdir()
    (tmp_path / "sources/chat.jsonl").write_text(chat_line("I sold the bike today.", "2026-10-14"))
    asked = [
        {"question": "When did I sell the bike?", "expect": ["14 Oct"]},
        {"question": "When did I sell the bike?", "expect": ["14 Oct"], "never": ["bike"]},
        {"question": "When did I sell the bike?", "expect": None},
        {"question": "When did I sell the car?", "expect": None},
        {"question": "When did I sell the car?", "expect": ["14 Oct"]},
    ]
    (tmp_path / "asked.jsonl").write_text("".join(json.dumps(one) + "\n" for one in asked))
    (report,) = command("eval", tmp_path, "--json", "--misses").json["reports"]
    scores = {name: tuple(report[name].values()) for name in ("answered", "declined", "misled")}
    assert scores == {"answered": (1, 3), "declined": (1, 2), "misled": (2, 5)}
    assert [miss.split()[0] for miss in report["misses"]] == ["[misled]", "[misled]", "[declined]"]
