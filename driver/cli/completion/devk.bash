# shellcheck shell=bash
_devk() {
  local line=${COMP_LINE:0:COMP_POINT} words
  read -ra words <<<"$line"
  [[ $line != *' ' ]] || words+=('')
  mapfile -t COMPREPLY < <(
    "$1" complete "${words[@]:1}" 2>/dev/null
    ((${#words[@]} > 2)) || compgen -f -- "$2"
  )
  # Bash replaces only what follows an '='.
  [[ ${words[-1]} != -*=* ]] || COMPREPLY=("${COMPREPLY[@]#*=}")
  [[ ${COMPREPLY[*]} != *= ]] || compopt -o nospace 2>/dev/null
  return 0
}
complete -o default -o filenames -F _devk devk
