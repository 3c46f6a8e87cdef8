"""Install llama.cpp and a 135M chat model for the tests marked `heavy`.

Both go to $REASONAUDIT_LOCAL_MODEL, by default in the user's cache, and a second run does
nothing. llama.cpp comes from conda-forge through micromamba, unless llama-server is on PATH.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs
from filelock import FileLock

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FOLDER = Path(
    os.environ.get("REASONAUDIT_LOCAL_MODEL") or platformdirs.user_cache_dir("reasonaudit-tests")
)


def install_server() -> Path:
    if found := shutil.which("llama-server"):
        return Path(found)
    prefix = FOLDER / "llama.cpp"
    finished = prefix / ".installed"
    if not finished.exists():
        if not shutil.which("micromamba"):
            sys.exit("Install micromamba, or put llama.cpp's llama-server on PATH.")
        shutil.rmtree(prefix, ignore_errors=True)
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", str(prefix)]
        channel = ["--override-channels", "--channel", "conda-forge"]
        subprocess.run([*create, *channel, "llama.cpp=*=cpu*"], check=True, stdout=sys.stderr)
        finished.touch()
    return prefix / "bin" / "llama-server"


def install_model() -> Path:
    path = FOLDER / "smollm2-135m-instruct.gguf"
    if not path.exists():
        from huggingface_hub import hf_hub_download

        wanted = ["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"]
        files = [Path(hf_hub_download(MODEL, name)) for name in wanted]
        draft = path.with_suffix(".part")
        convert(files[0].parent, draft)
        draft.replace(path)
    return path


def convert(source: Path, target: Path) -> None:
    """Write a Llama checkpoint in bfloat16 as GGUF, without torch."""
    import gguf
    import numpy as np
    from safetensors import deserialize

    config = json.loads((source / "config.json").read_bytes())
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    vocabulary = json.loads((source / "tokenizer.json").read_bytes())["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    kinds = gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if t.startswith("<|") else kinds.NORMAL for t in tokens])
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, tensor in deserialize((source / "model.safetensors").read_bytes()):
        # A bfloat16 is the upper half of a float32.
        bits = np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16
        weights = bits.view(np.float32).reshape(tensor["shape"])
        if n_heads := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring rows, where transformers rotates a head's two halves.
            halves = weights.reshape(n_heads, 2, -1, weights.shape[1])
            weights = halves.swapaxes(1, 2).reshape(weights.shape)
        stored = weights.astype(np.float16) if weights.ndim == 2 else weights
        if (gguf_name := names.get_name(name, try_suffixes=(".weight",))) is None:
            sys.exit(f"{source}: llama.cpp has no name for the tensor {name}.")
        writer.add_tensor(gguf_name, stored)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    with FileLock(FOLDER / ".lock"):
        print(json.dumps({"server": str(install_server()), "model": str(install_model())}))
