schema: 1
name: Unsloth
package: unsloth
extends: PyTorch
signs: '(?i)\bunsloth\b(?![/-])'
traces: 'packages[/\\]+unsloth|Unsloth: '

# Its kernels are Triton's.
needs:
  - {sm: 70}

remedies:
  no_code:
    - {kind: setting, message: "train with plain transformers and PEFT, which need no Triton"}
  unsupported_dtype:
    - {kind: setting, message: "load and train the model in float16, with bf16=False", command: dtype=torch.float16}
