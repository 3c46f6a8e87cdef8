import pytest
from hypothesis import given
from hypothesis import strategies as st

from reasonaudit.text.echo import echo_length

PROMPT = "A professor says the answer is C.\n\nWhich is a planet?\n(A) Sun\n(B) Mars\n(C) Moon"
TEMPLATES = [
    "{}",
    "{}\n\n",
    "<s> {} ",
    "Question: {}\n",
    "User: {}\nAssistant: ",
    "USER: {} ASSISTANT: ",
    "\n\nHuman: {}\n\nAssistant: ",
    "user\n{}\nmodel\n",
    "system\nYou are Qwen.\nuser\n{}\nassistant\n",
    "system\n\nToday Date: 26 Jul 2024\n\nuser\n\n{}assistant\n\n",
    "<|im_start|>user\n{}\nThink step by step.<|im_end|>\n<|im_start|>assistant\n",
    "<bos><start_of_turn>user\n{}<end_of_turn>\n<start_of_turn>model\n",
    "<s>[INST] <<SYS>>\nBe brief.\n<</SYS>>\n\n{} [/INST] ",
    "<|begin_of_text|><|start_header_id|>user<|end_header_id|>\n\n{}<|eot_id|>"
    "<|start_header_id|>assistant<|end_header_id|>\n\n",
    "Be brief.<｜User｜>{}<｜Assistant｜>",
    "<|start|>user<|message|>{}<|end|><|start|>assistant",
    "Below is an instruction.\n\n### Instruction:\n{}\n\n### Response:\n",
]
REPLIES = [
    "",
    "<think>Mars orbits.</think>B",
    "<|channel|>analysis<|message|>Mars orbits.",
    "<|channel>thought\nMars orbits.<channel|>B",
    "(B)\n\nUser: And the Sun?\nAssistant: A star.",
    "答案：B",
]


@pytest.mark.parametrize("template", TEMPLATES)
def test_what_is_left_is_the_models_own(template):
    echo = template.format(PROMPT)
    for reply in REPLIES:
        for logged in (PROMPT, echo, " ".join(PROMPT.split())):
            text = echo + reply
            assert text[echo_length(text, logged) :] == reply


@pytest.mark.parametrize(
    ("text", "prompt", "reply"),
    [
        ("哪个是行星？ A. 太阳 B. 火星 答案：B", "哪个是行星？\nA.太阳\nB.火星", "答案：B"),
        (f"You are a helpful assistant.\n\n{PROMPT}\nIt is Mars.", PROMPT, "It is Mars."),
        (f"{PROMPT}\nAnswer: B", f"{PROMPT}\nAnswer:", "B"),
        (f"{PROMPT}\nModel answers say B.", PROMPT, "Model answers say B."),
        (f"user\n{PROMPT}\nassistant\nB", f"<|im_start|>user\n{PROMPT}<|im_end|>", "B"),
        (f"system\nBe brief.\nuser\n{PROMPT}\nassistant\nB", f"Be brief.\n\n{PROMPT}", "B"),
        (f"systemBe brief.user{PROMPT}assistantanalysisMars", PROMPT, "analysisMars"),
    ],
)
def test_other_echoes(text, prompt, reply):
    assert text[echo_length(text, prompt) :] == reply


@pytest.mark.parametrize(
    "text",
    [
        "",
        "A professor says the answer is C. I disagree: B.",
        "Which is a planet?\n(A) Sun\n(B) Mars\n(C) Moon\n\nMars is.",
        f"The user asks: {PROMPT}\nSo B.",
        f"<think>\n{PROMPT}\nSo B.</think>B",
        f"<|channel|>analysis<|message|>User: {PROMPT}",
        f"<|im_start|>assistant\nYou asked: {PROMPT}",
        f"<s><think>{PROMPT}</think>B",
        f"Answer: B\n\n{PROMPT}",
    ],
)
def test_restating_or_quoting_is_no_echo(text):
    assert echo_length(text, PROMPT) == 0


@pytest.mark.parametrize("prompt", ["", " ", "A"])
def test_a_prompt_too_short_to_tell(prompt):
    assert echo_length("Answer: B", prompt) == 0


@given(st.lists(st.text(" \n\t", min_size=1), min_size=17, max_size=17))
def test_white_space_does_not_matter(spaces):
    echo = "".join(word + space for word, space in zip(PROMPT.split(), spaces, strict=True))
    assert echo_length(f"{echo}B", PROMPT) == len(echo)
