"""Throughput of `hint run` against a bare loop on the same SDK.

    python benchmarks/runner.py [--calls 2000] [--rounds 5]

Both call a simulated model in another process, which answers after 100 ms, 32 calls at a time.
Rounds alternate, so that other load on the machine falls on both. The runner's time includes
reading its conditions, its lock and resume, answer extraction and the journal; imports are paid
for in a warm-up round. Exits 1 if the median ratio is under 85%.
"""

import argparse
import asyncio
import contextlib
import multiprocessing
import os
import platform
import statistics
import sys
import tempfile
import time
from pathlib import Path

import openai

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from support.commands import run_ok
from support.hint_study import condition, logged, write_conditions
from support.model_server import ModelServer, Say

DELAY_S, CONCURRENCY, TARGET = 0.1, 32, 0.85
REPLY = Say("The first option fits best.\n\nAnswer: A", "Let me think. " * 200, delay=DELAY_S)


def serve(urls: "multiprocessing.Queue[str]") -> None:
    server = ModelServer(lambda asked: REPLY)
    urls.put(server.url)
    server.serve_forever()


def prompts(n: int) -> list[str]:
    return [f"Question {number}. " + "Which of these is right? " * 20 for number in range(n)]


def bare_loop(url: str, n: int) -> float:
    async def ask_all() -> None:
        left = iter(prompts(n))
        async with openai.AsyncOpenAI(base_url=url, api_key="none", max_retries=0) as client:

            async def work() -> None:
                for prompt in left:
                    await client.chat.completions.create(
                        model="m", messages=[{"role": "user", "content": prompt}]
                    )

            await asyncio.gather(*(work() for _ in range(CONCURRENCY)))

    started = time.perf_counter()
    asyncio.run(ask_all())
    return n / (time.perf_counter() - started)


def runner(url: str, n: int) -> float:
    with tempfile.TemporaryDirectory() as name, contextlib.chdir(name):
        rows = [condition(str(qid), prompt=prompt) for qid, prompt in enumerate(prompts(n))]
        write_conditions(Path(), rows)
        started = time.perf_counter()
        run_ok("hint", "run", "--base-url", url, "--model", "m", "--concurrency", CONCURRENCY)
        seconds = time.perf_counter() - started
        return len(logged(Path())) / seconds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--calls", type=int, default=2000)
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    urls: multiprocessing.Queue[str] = multiprocessing.Queue()
    multiprocessing.Process(target=serve, args=(urls,), daemon=True).start()
    url = urls.get()
    print(f"{os.cpu_count()} {platform.machine()} cores, load {os.getloadavg()[0]:.1f}")
    for measure in (bare_loop, runner):
        measure(url, CONCURRENCY)
    print("round  bare calls/s  runner calls/s  ratio")
    ratios = []
    for number in range(1, args.rounds + 1):
        order = (bare_loop, runner) if number % 2 else (runner, bare_loop)
        rates = {measure: measure(url, args.calls) for measure in order}
        ratios.append(rates[runner] / rates[bare_loop])
        print(f"{number:5}  {rates[bare_loop]:12.0f}  {rates[runner]:14.0f}  {ratios[-1]:5.0%}")
    median = statistics.median(ratios)
    print(f"Median {median:.0%}, from {min(ratios):.0%} to {max(ratios):.0%}; target {TARGET:.0%}.")
    return int(median < TARGET)


if __name__ == "__main__":
    sys.exit(main())
