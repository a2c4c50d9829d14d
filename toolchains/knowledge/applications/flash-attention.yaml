schema: 1
name: FlashAttention
package: flash_attn
extends: PyTorch
signs: '(?i)\bflash[ _-]?att(?:n|ention|en\b|en(?=\d))(?! ?[:=] ?(?:0|1|false|true|auto))'
called: 'flash[ _-]?att(?:n|ention)'
traces: 'packages[/\\]+flash_attn|flash_attn(?:_2)?_cuda\b|FlashAttention2 has been toggled on|Expected is_sm\w+ \|\| is_sm'

needs:
  - {version: "<2", sm: 75}
  - {sm: 80}

symptoms:
  - code: gpu_too_old
    cause: build
    needs: "80"
    patterns: ['(?i)FlashAttention(?:-?2)? only supports Ampere|flash.?attention.{0,40}?only supports? (?:gpu architectures|.{0,20}?sm_?80)']
    message: FlashAttention 2 needs sm_80 (Ampere) or newer, and no build of it changes that

remedies:
  no_code:
    - kind: setting
      message: have the model use PyTorch's own attention; with transformers, pass this to from_pretrained ("eager" if the model refuses it)
      command: attn_implementation="sdpa"
    - kind: setting
      message: if the program picks FlashAttention whenever it is installed, remove it
      command: pip uninstall flash-attn
