# shellcheck shell=bash
# Completes oldgpu's commands, flags and recipes from its own help.

_oldgpu() {
  local word=${COMP_WORDS[COMP_CWORD]} command=${COMP_WORDS[1]} choices=
  if ((COMP_CWORD == 1)); then
    choices=$("$1" --help | sed -n 's/^  \([a-z]\{1,\}\)  .*/\1/p')
  elif [[ $word == -* ]]; then
    choices=$("$1" "$command" --help 2>/dev/null | grep -oE -- '--[a-z][a-z-]*' | sort -u)
  elif [[ $command =~ ^(build|bundle|plan|shell)$ && $3 != -* ]]; then
    choices=$("$1" list | sed -n 's/^\([^ @]*\)@.*/\1/p' | sort -u)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _oldgpu oldgpu
