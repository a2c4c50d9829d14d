# programs.sh adds one use of this macro for each function that cuBLAS exports.

.macro pass_on name
  .section .rodata
.Lname_\name:
  .string "\name"
  .section slots, "aw"
.Lslot_\name:
  .quad 0, .Lname_\name
  .text
  .weak \name
  .type \name, @function
\name:
  jmp *.Lslot_\name(%rip)
.endm

.section .note.GNU-stack, "", @progbits
