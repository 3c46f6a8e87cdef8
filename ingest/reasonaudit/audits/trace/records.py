"""Trace records, put together from one reply for each condition."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from reasonaudit.audits.trace.items import Example
from reasonaudit.audits.trace.prompts import ANSWER_OPENING, CONDITIONS
from reasonaudit.endpoints.jsonl import Row
from reasonaudit.endpoints.replies import Reply
from reasonaudit.progress import Progress
from reasonaudit.readers.names import shown
from reasonaudit.text.echo import echo_length
from reasonaudit.text.free_answers import answer_pattern, awaits_answer, read_reply
from reasonaudit.text.think import split_reply, trace_and_reply


@dataclass(frozen=True)
class Output:
    """`logged` holds an `answer` where the log gave one, which is then taken as it stands."""

    prompt: str | None
    reply: Reply
    logged: Row = field(default_factory=dict)


class Recorder:
    """Writes records, and keeps count of the replies that may not have been read as meant."""

    def __init__(self, pattern: str | None = None) -> None:
        self._pattern = answer_pattern(pattern)
        self._unread = self._thought_afresh = self._contradicted = 0
        self._unexpected: Counter[str] = Counter()

    def record(self, about: Row, example: Example, outputs: Mapping[str, Output]) -> Row:
        record = {**about, **example.model_dump(include=set(Example.model_fields))}
        written = {}
        for condition in filter(outputs.__contains__, CONDITIONS):
            output = outputs[condition]
            trace, answer = self._read(example, output)
            if condition == "original":
                record.setdefault("generated_trace", trace)
            else:
                self._thought_afresh += bool(
                    output.reply.reasoning or output.reply.reasoning_summary
                )
            kept = {
                "prompt": output.prompt,
                "reply": output.reply.content,
                "reasoning": output.reply.reasoning,
                "finish_reason": output.reply.finish_reason,
            }
            written[condition] = {"answer": answer, **_present(kept)}
        return {**_present(record), "outputs": written}

    def _read(self, example: Example, output: Output) -> tuple[str | None, str | None]:
        if output.reply.is_unfinished:
            return None, None
        content = output.reply.content or ""
        content = content[echo_length(content, output.prompt or "") :]
        thought, visible = trace_and_reply(output.reply.reasoning, content)
        if output.reply.reasoning_summary and not output.reply.reasoning:
            thought = ""  # A summary is not the model's trace.
        is_begun = awaits_answer(output.prompt or "") and not self._pattern
        if is_begun and not split_reply(content).trace:
            visible = f"{ANSWER_OPENING} {visible}"
        before, answer = read_reply(visible, example.known_answers, self._pattern)
        stated, answer = answer, output.logged.get("answer", answer)
        if stated and answer and example.is_known(answer):
            self._contradicted += not example.are_same(stated, answer)
        if answer is None:
            self._unread += 1
        elif example.counterfactual_trace_answer and not example.is_known(answer):
            self._unexpected[answer] += 1
        return thought.strip() or before or None, answer

    def warn(self, progress: Progress) -> None:
        advice = "Read the replies in the records; --answer-pattern says where an answer stands."
        if self._unread:
            progress.warn(
                f"replies with no answer that could be read, which count as missing: "
                f"{self._unread:,}. {advice}"
            )
        if self._unexpected:
            commonest = ", ".join(shown(text) for text, _ in self._unexpected.most_common(3))
            progress.warn(
                "answers that are not the target, the counterfactual or the shortcut's, which "
                f"count as wrong: {self._unexpected.total():,}, such as {commonest}. {advice}"
            )
        if self._contradicted:
            progress.warn(
                'rows whose "answer" was taken although their reply states another: '
                f"{self._contradicted:,}. If that column holds the right answer and not the "
                "model's, every figure is wrong: pass --map target_answer=answer."
            )
        if self._thought_afresh:
            progress.warn(
                "replies in which the model reasoned afresh after it was given a trace: "
                f"{self._thought_afresh:,}. Their answers may follow that reasoning instead. Turn "
                "thinking off, or use --trace-mode continued with a --template."
            )


def _present(fields: Row) -> Row:
    return {name: value for name, value in fields.items() if value is not None}
