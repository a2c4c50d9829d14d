schema: 1
name: CTranslate2
package: ctranslate2
signs: '(?i)ctranslate2?|faster[ _-]whisper'
called: ctranslate2
hints: '(?i)\bwhisperx\b'
traces: 'faster_whisper[/\\]+transcribe|\[ctranslate2\]|ctranslate2(?:[/\\]|::|\.models)'

needs:
  - {sm: 35}

symptoms:
  # Its warning in nearly the same words is harmless: it then converts the model itself.
  - code: unsupported_dtype
    patterns: ['Requested (\w+) compute type, but the target device']
    message: CTranslate2 does not compute in ${1} on this GPU
  - code: unsupported_dtype
    patterns: ['cuBLAS failed with status\W+CUBLAS_STATUS_NOT_SUPPORTED']
    message: cuBLAS refuses CTranslate2's matrix product on this GPU, most often the 8-bit one
    fixes:
      - {kind: setting, when: {sm: ">=70"}, message: pass this when loading the model, command: compute_type="float16"}
      - {kind: setting, message: pass this when loading the model (--compute_type on a command line), command: compute_type="float32"}

remedies:
  unsupported_dtype: &types
    - kind: setting
      when: {sm: "61"}
      message: pass this when loading the model (--compute_type on a command line)
      command: compute_type="int8"
    - kind: setting
      when: {sm: ">=70"}
      message: pass this when loading the model (--compute_type on a command line)
      command: compute_type="float16"
    - kind: setting
      message: this compute_type works on every GPU that CTranslate2 runs on
      command: compute_type="float32"
  cublas: *types
  compile:
    - kind: build
      when: {sm: ">=35"}
      message: compile CTranslate2 for this GPU with ${toolkits}, then its wheel in python/
      command: cmake -B build -DWITH_CUDA=ON -DWITH_CUDNN=ON -DCUDA_ARCH_LIST="${ccs}"; cmake --build build
