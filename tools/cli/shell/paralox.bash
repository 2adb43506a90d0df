# shellcheck shell=bash
# Completion for bash. The program itself says what fits. It keeps to bash 3.2, which macOS has.
_paralox() {
  local words answer=() line typed=${COMP_LINE:0:COMP_POINT}
  # COMP_WORDS is also split at each =, so it can't hold a spec. Without -r, an escaped space stays in its word.
  # shellcheck disable=SC2162
  read -a words <<<"$typed"
  [[ $typed == *[^\\][[:space:]] ]] && words+=("")
  while IFS= read -r line; do
    answer+=("$line")
  done < <("${words[0]/#\~/$HOME}" --complete "${words[@]:1}" 2>/dev/null)

  # Bash replaces only $2, the end of the word.
  local kept=${words[${#words[@]} - 1]%"$2"}
  COMPREPLY=()
  for line in "${answer[@]:1}"; do
    line=${line%%$'\t'*}
    COMPREPLY+=("${line#"$kept"}")
  done
  if [[ ${answer[0]-} == files ]]; then
    # Bash 3.2 has no compopt, and so gets the plain names.
    if ((${#COMPREPLY[@]} == 0)) && compopt -o default 2>/dev/null; then return; fi
    compopt -o filenames 2>/dev/null
    while IFS= read -r line; do COMPREPLY+=("$line"); done < <(compgen -f -- "$2")
  fi
}
complete -F _paralox paralox
