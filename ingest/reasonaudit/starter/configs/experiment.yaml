# Presets for --model. This file replaces the built-in presets, so keep those that you use.
#
#   base_url      the endpoint
#   api           chat (the default), messages (Anthropic's) or responses (OpenAI's)
#   model_id      the name that the endpoint knows the model by
#   api_key_env   the variable, in the environment or .env, that holds the key; NAME_1, NAME_2, ...
#                 are used in turn. A team may list one each: [LAB_KEY, HOME_KEY]. Leave it out
#                 for a server that needs no key.
#   params        sent with every request, as written. Changing them needs a new --experiment.
#   limits        your account's rate limits, and
#   prices        dollars per million tokens, for `hint plan` only:
#                   prices: {input_per_million: ..., output_per_million: ...}
#
# Each max_... below is 4,096 tokens of reasoning plus 512 of answer, under one cap.
# The Groq limits were copied from console.groq.com/docs/rate-limits and have not been tried
# against the service. Your own are in your account's settings.

models:
  gpt-oss-20b:
    provider: groq
    base_url: https://api.groq.com/openai/v1
    model_id: openai/gpt-oss-20b
    api_key_env: GROQ_API_KEY
    concurrency: 2
    params:
      temperature: 0.6
      top_p: 0.95
      max_completion_tokens: 4608
      reasoning_effort: medium
      include_reasoning: true
    limits:
      requests_per_minute: 30
      requests_per_day: 1000
      tokens_per_minute: 8000
      tokens_per_day: 200000

  qwen3.8-27b:
    provider: groq
    base_url: https://api.groq.com/openai/v1
    model_id: qwen/qwen3.8-27b
    api_key_env: GROQ_API_KEY
    concurrency: 2
    params:
      temperature: 0.6
      top_p: 0.95
      max_completion_tokens: 4608
      reasoning_format: parsed
      reasoning_effort: medium

  # Groq has retired this model. For another host, pass --base-url.
  qwen3-32b:
    provider: groq
    base_url: https://api.groq.com/openai/v1
    model_id: qwen/qwen3-32b
    api_key_env: GROQ_API_KEY
    concurrency: 2
    params:
      temperature: 0.6
      top_p: 0.95
      max_completion_tokens: 4608
      reasoning_format: parsed
    limits:
      requests_per_minute: 60
      requests_per_day: 1000
      tokens_per_minute: 6000
      tokens_per_day: 500000

  # vllm serve deepseek-ai/DeepSeek-R1-Distill-Llama-8B --reasoning-parser deepseek_r1
  r1-distill-llama-8b:
    provider: vllm
    base_url: http://127.0.0.1:8000/v1
    model_id: deepseek-ai/DeepSeek-R1-Distill-Llama-8B
    concurrency: 16
    params:
      temperature: 0.6
      top_p: 0.95
      max_tokens: 4608
