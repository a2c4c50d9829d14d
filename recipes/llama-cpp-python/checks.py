"""Runs a one-layer model with random weights. Usage: checks.py cpu | gpu"""

from __future__ import annotations

import sys
import tempfile
from typing import Any

import gguf
import llama_cpp
import numpy as np

WIDTH = 64
TOKENS = [1, 5, 9, 200, 17, 33, 80, 41, 7, 150]


def write_model(path: str) -> None:
    words = [b"<unk>", b"<s>", b"</s>"] + [b"<0x%02X>" % byte for byte in range(256)]
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(64)
    writer.add_embedding_length(WIDTH)
    writer.add_feed_forward_length(WIDTH)
    writer.add_block_count(1)
    writer.add_head_count(2)
    writer.add_layer_norm_rms_eps(1e-5)
    writer.add_tokenizer_model("llama")
    writer.add_token_list(words)
    writer.add_token_scores([0.0] * len(words))
    writer.add_token_types([2, 3, 3] + [6] * 256)

    random = np.random.default_rng(0)
    matrices = ["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"]
    rows = {"token_embd": len(words), "output": len(words)}
    rows.update({f"blk.0.{name}": WIDTH for name in matrices})
    for name, count in rows.items():
        weights = random.standard_normal((count, WIDTH), dtype=np.float32) / 8
        writer.add_tensor(f"{name}.weight", weights)
    for name in ("output_norm", "blk.0.attn_norm", "blk.0.ffn_norm"):
        writer.add_tensor(f"{name}.weight", np.ones(WIDTH, dtype=np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def logits(path: str, gpu_layers: int, batch: int) -> Any:
    model = llama_cpp.Llama(path, n_gpu_layers=gpu_layers, n_ctx=64, n_batch=batch, logits_all=True)
    model.eval(TOKENS)
    return np.array(model.scores[len(TOKENS) - 1])


def main(device: str) -> None:
    if device == "gpu" and not llama_cpp.llama_supports_gpu_offload():
        sys.exit("CheckError: it sees no GPU")
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/model.gguf"
        write_model(path)
        # One token at a time and all at once take different kernels to the same answer.
        expected = logits(path, gpu_layers=0, batch=1)
        actual = logits(path, gpu_layers=-1 if device == "gpu" else 0, batch=64)
    if expected.std() < 0.1 or not np.allclose(actual, expected, atol=0.05):
        sys.exit(f"CheckError: the logits differ by {np.abs(actual - expected).max()}")


if __name__ == "__main__":
    main(sys.argv[1])
