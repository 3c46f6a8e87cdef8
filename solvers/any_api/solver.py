"""One call, over the API that SOLVER_API names: chat, messages or responses."""

import json
import os

import openai

MODEL = os.environ["SOLVER_MODEL"]
URL, KEY = os.environ["SOLVER_BASE_URL"], os.getenv("SOLVER_API_KEY") or "none"
PARAMS = json.loads(os.getenv("SOLVER_PARAMS") or "{}")


def chat(prompt: str) -> tuple[str, bool]:
    with openai.OpenAI(base_url=URL, api_key=KEY) as client:
        [choice] = client.chat.completions.create(
            model=MODEL, messages=[{"role": "user", "content": prompt}], extra_body=PARAMS
        ).choices
    return choice.message.content or "", choice.finish_reason == "stop"


def responses(prompt: str) -> tuple[str, bool]:
    with openai.OpenAI(base_url=URL, api_key=KEY) as client:
        response = client.responses.create(
            model=MODEL, input=[{"role": "user", "content": prompt}], extra_body=PARAMS
        )
    return response.output_text, response.status == "completed"


def messages(prompt: str) -> tuple[str, bool]:
    import anthropic

    url = URL.removesuffix("/v1")
    with anthropic.Anthropic(base_url=url, api_key=KEY, open_telemetry=False) as client:
        message = client.messages.create(
            model=MODEL,
            max_tokens=8192,
            messages=[{"role": "user", "content": prompt}],
            extra_body=PARAMS,
        )
    text = "".join(block.text for block in message.content if block.type == "text")
    return text, message.stop_reason == "end_turn"


ASK = {"chat": chat, "messages": messages, "responses": responses}[os.getenv("SOLVER_API", "chat")]


def solve(transcript: str | list[dict[str, str]], question: str) -> str:
    if isinstance(transcript, list):
        turns = (f"{x['role']}: {x.get('message') or x.get('content')}" for x in transcript)
        transcript = "\n\n".join(turns)
    reply, is_finished = ASK(f"{transcript}\n\nWith all of that in mind: {question}")
    if not is_finished:
        raise RuntimeError("the token cap or a filter ended the reply")
    return reply.rpartition("</think>")[2].strip()
