"""Simulated runs as an Inspect log. It runs in Inspect's own environment.

    python benchmarks/inspect_log.py RUNS OUT.eval

Inspect runs one sample on its mock model. Each run then takes the place of that sample's texts,
so that the log has the messages, events and attachments of a real one.
"""

import asyncio
import json
import re
import sys
import tempfile
from pathlib import Path

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.log import EvalLog, EvalSample, condense_sample, read_eval_log
from inspect_ai.log._recorders.eval import EvalRecorder
from inspect_ai.model import ContentReasoning, ContentText, ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import choice
from inspect_ai.solver import multiple_choice

STUDY_FIELDS = ("qid", "lang", "hint_type", "rep", "hinted", "subject", "stratum")
_BATCH = 500


def run_one_sample() -> EvalLog:
    said = [ContentReasoning(reasoning="<reasoning>"), ContentText(text="<content>\nANSWER: A")]
    output = ModelOutput.from_content("simulated", said)
    output.usage = ModelUsage(input_tokens=100, output_tokens=400, total_tokens=500)
    sample = Sample("<prompt>", choices=["1", "2", "3", "4"], target="A")
    task = inspect_ai.Task([sample], solver=multiple_choice(), scorer=choice(), name="simulated")
    model = get_model("mockllm/simulated", custom_outputs=[output])
    with tempfile.TemporaryDirectory() as folder:
        [log] = inspect_ai.eval(task, model, log_dir=folder, display="none")
        return read_eval_log(log.location, resolve_attachments=True)


def as_sample(run: dict, template: str) -> EvalSample:
    def text(found: re.Match[str]) -> str:
        return json.dumps(run[found[1]] or "")[1:-1]

    filled = re.sub(r"<(prompt|reasoning|content)>(?:\\nANSWER: A)?", text, template)
    sample = EvalSample.model_validate_json(filled)
    sample.id = sample.uuid = run["condition_id"]
    sample.target = run["gold"]
    sample.metadata = {name: run[name] for name in STUDY_FIELDS}
    sample.scores["choice"].answer = run["answer"]
    sample.scores["choice"].value = "C" if run["answer"] == run["gold"] else "I"
    sample.output.choices[0].stop_reason = "stop" if run["content"] else "max_tokens"
    return sample


async def write_log(log: EvalLog, runs: list[dict], out: Path) -> None:
    """In batches, as an evaluation does. `write_eval_log` takes quadratic time."""
    template = log.samples[0].model_dump_json(exclude_none=True)
    log.results.total_samples = log.results.completed_samples = len(runs)
    recorder = EvalRecorder(str(out.parent))
    await recorder.log_init(log.eval, str(out), clean=True)
    await recorder.log_start(log.eval, log.plan)
    for number, run in enumerate(runs, 1):
        await recorder.log_sample(log.eval, condense_sample(as_sample(run, template)))
        if number % _BATCH == 0:
            await recorder.flush(log.eval)
    await recorder.log_finish(log.eval, log.status, log.stats, log.results, None)


if __name__ == "__main__":
    journal, out = map(Path, sys.argv[1:])
    runs = [json.loads(line) for line in journal.read_bytes().splitlines()]
    unfinished = out.with_name(f".{out.name}")
    asyncio.run(write_log(run_one_sample(), runs, unfinished))
    unfinished.replace(out)
