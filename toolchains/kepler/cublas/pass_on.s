# build.sh adds one use of this macro for each function that cuBLAS exports.

.macro pass_on name, version
  .symver real_\name, \name@\version
  .weak \name
  .type \name, @function
\name:
  jmp real_\name@PLT
  .size \name, . - \name
.endm

.section .note.GNU-stack, "", @progbits
.text
