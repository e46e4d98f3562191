# Completion for effigy and effigy-fxc. The words come from each program's own help, so they are never out of date.
# Where there are none to offer, the shell completes file names.
# shellcheck shell=bash

# _effigy_offer SED-SCRIPT COMMAND... offers what the script picks out of the command's help.
_effigy_offer() {
    mapfile -t COMPREPLY < <(compgen -W "$("${@:2}" --help 2>/dev/null | sed -nE "$1")" -- "${COMP_WORDS[COMP_CWORD]}")
}

_effigy() {
    if ((COMP_CWORD == 1)) || [[ $COMP_CWORD == 2 && ${COMP_WORDS[1]} == help ]]; then
        _effigy_offer 's/^  ([a-z]+)  .*/\1/p' "$1"
    elif [[ ${COMP_WORDS[COMP_CWORD]} == -* ]]; then
        _effigy_offer 's/^ +(-., )?(--[a-z-]+).*/\2/p' "$1" "${COMP_WORDS[1]}"
    fi
}

# A flag may start with a slash too, but so does a path.
_effigy_fxc() {
    if [[ ${COMP_WORDS[COMP_CWORD]} == -* ]]; then
        _effigy_offer 's|^  /([A-Za-z0-9]+) .*|-\1|p' "$1"
    fi
}

complete -o default -o bashdefault -F _effigy effigy
complete -o default -o bashdefault -F _effigy_fxc effigy-fxc
