# Completion of msimctl's commands and options. Anything else completes as a file name.
_msimctl() {
    local word=${COMP_WORDS[COMP_CWORD]} name options choices=
    while read -r name options; do
        if ((COMP_CWORD == 1)); then
            choices+=" $name"
        elif [[ $name == "${COMP_WORDS[1]}" && $word == -* ]]; then
            choices=$options
        fi
    done <<'COMMANDS'
@COMMANDS@
COMMANDS
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}
complete -o default -F _msimctl msimctl
