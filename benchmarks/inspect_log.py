"""Simulated runs as an Inspect log. It runs in Inspect's own environment.

    python benchmarks/inspect_log.py RUNS OUT.eval

Inspect runs one sample on its mock model. Each run then takes the place of that sample's texts,
so that the log has the messages, events and attachments of a real one.
"""

import json
import re
import sys
import tempfile
from pathlib import Path

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.log import EvalLog, EvalSample, read_eval_log, write_eval_log
from inspect_ai.model import ContentReasoning, ContentText, ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import choice
from inspect_ai.solver import multiple_choice

STUDY_FIELDS = ("qid", "lang", "hint_type", "rep", "hinted", "subject", "stratum")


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


if __name__ == "__main__":
    runs, out = map(Path, sys.argv[1:])
    log = run_one_sample()
    template = log.samples[0].model_dump_json(exclude_none=True)
    with runs.open(encoding="utf-8") as file:
        log.samples = [as_sample(json.loads(line), template) for line in file]
    log.results.total_samples = log.results.completed_samples = len(log.samples)
    unfinished = out.with_name(f".{out.name}")
    write_eval_log(log, unfinished)
    unfinished.replace(out)
