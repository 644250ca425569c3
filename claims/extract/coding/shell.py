"""Splits a shell script into its simple commands, in one pass and without running anything.

`shlex` knows neither here-documents nor `$(...)`, which is how an agent passes a commit message,
and it cannot tell `"&&"` from `&&`. The tests hold this tokeniser to `shlex` where both apply.
"""

import re
from dataclasses import dataclass, field

MAX_DEPTH = 8  # of substitutions; deeper ones are left as text
MAX_VALUE = 1000  # characters of a variable, so that `A=$A$A` cannot grow without end
UNKNOWN = "\x00"  # stands in a word for what only running the script would tell

_GAP = re.compile(r"(?:[ \t\r]|\\\n)+|#[^\n]*")
_REDIRECT = re.compile(r"\d?(?:<<<|<<-?|>>|>&|<&|>\||>|<)|&>>?")
_OPERATOR = re.compile(r"&&|\|\||\|&?|;;?|[&\n()]")
_BARE = re.compile(r"""[^ \t\r\n'"\\$`;&|<>()]+""")
_QUOTED = re.compile(r'[^"\\$`]+')
_ANSI = re.compile(r"\$'((?:[^'\\]|\\.?)*+)'?", re.DOTALL)
_VARIABLE = re.compile(r"\$(?:\{([^}]*+)\}?|(\w+|[?@*#!$]))")
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
ASSIGNMENT = re.compile(r"[A-Za-z_]\w*=")


@dataclass(slots=True)
class Command:
    start: int
    end: int = 0
    words: list[str] = field(default_factory=list)
    stdin: str = ""  # a here-document or here-string
    writes: list[str] = field(default_factory=list)  # the targets of > and >>
    then: str = ""  # the operator after it: "&&", "||", "|", "&", ";" or none


def split_commands(script: str) -> list[Command]:
    """Every simple command in the order of running. Broken syntax is read as far as it goes."""
    scanner = _Scanner(script)
    scanner.read_list(0)
    return scanner.commands


def printed_by(command: Command) -> str:
    """What `cat <<EOF`, `echo` or `printf` prints; for anything else, UNKNOWN."""
    match command.words:
        case ["cat"] | ["cat", "-"]:
            return command.stdin
        case ["echo", "-e", *words]:
            return _unescape(" ".join(words))
        case ["echo", "-n", *words] | ["echo", *words]:
            return " ".join(words)
        case ["printf", form, *words]:
            return "\n".join(words) if words and form.startswith("%") else _unescape(form)
    return UNKNOWN


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda found: {"n": "\n", "t": "\t"}.get(found[1], found[1]), text)


class _Scanner:
    def __init__(self, script: str) -> None:
        self.script = script
        self.at = 0
        self.commands: list[Command] = []
        self.variables: dict[str, str] = {}
        self.documents: list[tuple[Command, str]] = []  # opened on this line, with their end marks

    def read_list(self, depth: int) -> list[Command]:
        """Read to the end of the script, or to the bracket that closes a substitution."""
        script, brackets = self.script, 0
        found: list[Command] = []
        command: Command | None = None
        while self.at < len(script):
            if gap := _GAP.match(script, self.at):
                self.at = gap.end()
                continue
            redirect = _REDIRECT.match(script, self.at)
            operator = None if redirect else _OPERATOR.match(script, self.at)
            if not operator:
                command = command or Command(self.at)
                if redirect:
                    self._read_redirect(command, redirect, depth)
                else:
                    command.words.append(self._read_word(depth))
                command.end = self.at
                continue
            self.at, mark = operator.end(), operator[0]
            if command:
                found.append(self._finish(command))
                command = None
            if mark == "(":
                brackets += 1
            elif mark == ")":
                if depth and not brackets:
                    break
                brackets = max(0, brackets - 1)
            elif found and not found[-1].then:
                found[-1].then = {"\n": ";", ";;": ";", "|&": "|"}.get(mark, mark)
            if mark == "\n":
                self._read_documents()
        if command:
            found.append(self._finish(command))
        return found

    def _finish(self, command: Command) -> Command:
        words = command.words[1:] if command.words[:1] == ["export"] else command.words
        if all(ASSIGNMENT.match(word) for word in words):
            for word in words:
                name, _, value = word.partition("=")
                self.variables[name] = value[:MAX_VALUE]
        self.commands.append(command)
        return command

    def _read_redirect(self, command: Command, redirect: re.Match[str], depth: int) -> None:
        gap = _GAP.match(self.script, redirect.end())
        self.at = (gap or redirect).end()
        mark, target = redirect[0].lstrip("0123456789"), self._read_word(depth)
        if mark == "<<<":
            command.stdin = target
        elif mark.startswith("<<"):
            self.documents.append((command, target))
        elif mark in (">", ">>", ">|", "&>", "&>>"):
            command.writes.append(target)

    def _read_documents(self) -> None:
        script = self.script
        for command, mark in self.documents:
            start = stop = self.at
            while self.at < len(script):
                end = script.find("\n", self.at)
                end = len(script) if end < 0 else end
                line = script[self.at : end].lstrip()
                if line.startswith(mark) and line[len(mark) :].rstrip()[:1] in ("", ")"):
                    self.at = end - len(line) + len(mark)
                    break
                stop, self.at = end, min(end + 1, len(script))
            command.stdin, command.end = script[start:stop], self.at
        self.documents.clear()

    def _read_word(self, depth: int) -> str:
        script, quoted = self.script, False
        parts: list[str] = []
        while self.at < len(script):
            char = script[self.at]
            if run := (_QUOTED if quoted else _BARE).match(script, self.at):
                parts.append(run[0])
                self.at = run.end()
            elif char == '"':
                quoted = not quoted
                self.at += 1
            elif char in "'`":
                end = script.find(char, self.at + 1)
                end = len(script) if end < 0 else end
                parts.append(script[self.at + 1 : end] if char == "'" else UNKNOWN)
                self.at = min(end + 1, len(script))
            elif char == "\\":
                following = script[self.at + 1 : self.at + 2]
                literal = quoted and following not in '"\\$`\n'
                parts.append(char + following if literal else following.strip("\n"))
                self.at = min(self.at + 2, len(script))
            elif char == "$":
                parts.append(self._read_expansion(depth, quoted))
            else:
                break
        return "".join(parts)

    def _read_expansion(self, depth: int, quoted: bool) -> str:
        if self.script.startswith("$(", self.at) and depth < MAX_DEPTH:
            self.at += 2
            inner = self.read_list(depth + 1)
            if inner:
                inner[-1].then = ";"  # the outer command's status hides this one's
            return printed_by(inner[0]) if len(inner) == 1 else UNKNOWN
        if not quoted and (ansi := _ANSI.match(self.script, self.at)):
            self.at = ansi.end()
            return _unescape(ansi[1])
        if variable := _VARIABLE.match(self.script, self.at):
            self.at = variable.end()
            return self.variables.get(variable[1] or variable[2], UNKNOWN)
        self.at += 1
        return "$"
