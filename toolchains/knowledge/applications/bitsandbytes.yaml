schema: 1
name: bitsandbytes
package: bitsandbytes
extends: PyTorch
signs: '(?i)bitsandbytes|\bload.in.[48]bit'
called: bitsandbytes
traces: 'bitsandbytes[/\\]+(?:csrc|functional|autograd|backends|nn|optim|lib)|csrc[/\\](?:ops\.cu|pythonInterface)'

needs:
  - {version: ">=0.48", sm: 60}
  - {sm: 50}

symptoms:
  - code: unsupported_feature
    needs: "75"
    patterns: ['cublasLt ran into an error|cuBLAS API failed with status 15']
    message: bitsandbytes' 8-bit matrix product needs the integer tensor cores of sm_75 or newer
  - code: unsupported_feature
    cause: build
    needs: "75"
    patterns: ['Your GPU does not support Int8 Matmul']
    message: before 0.37, bitsandbytes' 8-bit matrix product needs sm_75 or newer
  - code: unsupported_feature
    needs: "75"
    last_resort: true
    patterns: ['Only slow 8-bit matmul is supported']
    message: bitsandbytes' 8-bit matrix product is fast only from sm_75 on

remedies:
  no_code: &four_bits
    - kind: setting
      when: {sm: ">=60 <75"}
      message: load the model in 4 bits, which bitsandbytes supports from sm_60 on, or in float16, in place of 8 bits
      command: BitsAndBytesConfig(load_in_4bit=True)
    - kind: setting
      when: {sm: "<60"}
      message: load the model without bitsandbytes' quantization, and use an ordinary optimizer
  unsupported_feature: *four_bits
  cublas: *four_bits
  unsupported_dtype:
    - {kind: setting, message: have it compute in float16, command: bnb_4bit_compute_dtype=torch.float16}
  compile:
    - kind: build
      when: {sm: ">=50"}
      message: in bitsandbytes' source folder, compile it for this GPU with ${toolkits}; PyTorch stays as it is
      command: cmake -DCOMPUTE_BACKEND=cuda -DCOMPUTE_CAPABILITY="${archs}" -S .; cmake --build .; pip install --no-deps .
