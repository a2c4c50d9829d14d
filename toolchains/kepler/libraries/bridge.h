// The two kinds of function that install.sh writes. Neither touches its arguments.

#define DISABLE_CUSPARSE_DEPRECATED

#define FORWARD(name, library)                                                     \
  asm(".text\n.globl " #name "\n.type " #name ", @function\n" #name ":\n"          \
      "jmp old_" #name "@PLT\n.symver old_" #name ", " #name "@" #library);

template <typename Result, typename... Arguments>
Result result_of(Result (*)(Arguments...));

// The status's type must be the function's result type, or this does not compile.
#define REFUSE(name, status)                                       \
  decltype(result_of(name)) refuse_##name() asm(#name);            \
  decltype(result_of(name)) refuse_##name() { return status; }
