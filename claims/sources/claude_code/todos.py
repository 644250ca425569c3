"""Follow the agent's list of things to do, which it writes whole or one task at a time."""

from claims.sources.fields import Record, as_name, as_record, as_records, as_text
from claims.sources.sessions.calls import todo_call
from claims.sources.turns import Outcome

TODO_TOOLS = frozenset({"TodoWrite", "TaskCreate", "TaskUpdate", "TaskList"})


class TodoList:
    def __init__(self) -> None:
        self._tasks: dict[str, tuple[str, str]] = {}  # id -> subject and status

    def after(self, tool: str, inputs: Record, result: Record) -> str:
        """The whole list as it stands after a call that succeeded."""
        if tool == "TodoWrite":
            todos = as_records(inputs.get("todos"))
            return _written([(as_text(t.get("content")), as_text(t.get("status"))) for t in todos])
        if tool == "TaskList":
            for task in as_records(result.get("tasks")):
                self._update(as_name(task.get("id")), task)
        elif tool == "TaskCreate":
            number = as_name(as_record(result.get("task")).get("id"))
            self._update(number or str(len(self._tasks) + 1), inputs)
        else:
            self._update(as_name(inputs.get("taskId")), inputs)
        return _written(list(self._tasks.values()))

    def _update(self, number: str, fields: Record) -> None:
        subject, status = self._tasks.get(number, ("", ""))
        subject = as_text(fields.get("subject")) or subject
        if subject:  # a task that another session made is known only by its number
            self._tasks[number] = subject, as_text(fields.get("status")) or status


def _written(tasks: list[tuple[str, str]]) -> str:
    return todo_call("", tasks, Outcome.DONE).text
