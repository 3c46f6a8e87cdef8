"""A run log's fields from an Inspect log, by Inspect. It runs in Inspect's own environment.

python benchmarks/peers/inspect_samples.py LOG OUT.parquet
"""

import sys

from inspect_ai.analysis import EvalModel, SampleColumn, samples_df
from inspect_ai.log import EvalSample


def reasoning(sample: EvalSample) -> str:
    blocks = sample.output.message.content
    return "\n".join(block.reasoning for block in blocks if block.type == "reasoning")


COLUMNS = [
    *EvalModel,
    SampleColumn("metadata_*", path="metadata"),
    SampleColumn("gold", path="target"),
    SampleColumn("choices", path="choices"),
    SampleColumn("timestamp_utc", path="completed_at"),
    SampleColumn("prompt", path=lambda sample: sample.messages[0].text, full=True),
    SampleColumn("reasoning", path=reasoning, full=True),
    SampleColumn("content", path=lambda sample: sample.output.message.text, full=True),
    SampleColumn("answer", path="scores.choice.answer", full=True),
    SampleColumn("finish_reason", path="output.choices[0].stop_reason", full=True),
    SampleColumn("model_returned", path="output.model", full=True),
    SampleColumn("usage", path="output.usage", full=True),
    SampleColumn("latency_s", path="output.time", full=True),
]

if __name__ == "__main__":
    log, out = sys.argv[1:]
    # Leaving out the events with `exclude_fields` makes it no faster.
    samples_df(log, COLUMNS, quiet=True).to_parquet(out)
