#compdef msimctl
local -a summaries specs

_msimctl_add() {
    summaries+=("$1:$2")
    [[ $1 != "$words[2]" ]] || specs=("${@:3}")
}

@COMMANDS@

if ((CURRENT == 2)); then
    _describe command summaries
else
    shift words
    ((CURRENT--))
    _arguments $specs '*:file:_files'
fi
