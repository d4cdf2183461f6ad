#!/bin/sh
# usage: demo.sh BIN OUT [EXAMPLE]
# Commits an example operator before and after its fix, and compares the two on a private daemon.
set -eu

bin=$1
out=$2
examples=$(dirname "$0")/examples
example=$examples/${3:-double-buffer}
if [ ! -f "$example/fix.sed" ]; then
    echo "There is no example '${3:-}'. Choose from:" >&2
    for fix in "$examples"/*/fix.sed; do basename "$(dirname "$fix")"; done >&2
    exit 2
fi

# Not under OUT, whose path may be too long for a socket.
private=$(mktemp -d /tmp/msim-demo.XXXXXX)
export MSIM_SOCKET="$private/socket"
daemon=

clean_up() {
    if [ -n "$daemon" ]; then
        "$bin/msimctl" cancel 1 >/dev/null 2>&1 || true
        kill "$daemon" 2>/dev/null || true
        wait "$daemon" || true
    fi
    rm -rf "$private"
}
trap clean_up EXIT
trap 'exit 130' INT TERM HUP

commit() {
    git -C "$out/operator" add -A
    git -C "$out/operator" -c user.name=msim -c user.email=msim@localhost -c commit.gpgsign=false \
        commit -q --no-verify --allow-empty -m "$1"
}

rm -rf "$out/operator" "$out/reports" "$out/archives"
mkdir -p "$out/operator"
git init -q "$out/operator" 2>/dev/null
cp "$example"/*.c "$example/msim.yaml" "$out/operator"
commit "Add the operator"
sed -i -f "$example/fix.sed" "$out/operator"/*.c
commit "$(sed -n '1s/^# //p' "$example/fix.sed")"

# The daemon's first line says that it listens, or why it does not.
mkfifo "$private/log"
setsid "$bin/msimd" --state "$private/state" --socket "$MSIM_SOCKET" 2>"$private/log" &
daemon=$!
exec 3<"$private/log"
read -r line <&3
case $line in
*listening*) ;;
*) echo "$line" >&2 && exit 4 ;;
esac

status=0
"$bin/msimctl" submit --repo "$out/operator" --baseline HEAD~1 --wait >"$private/summary" 2>"$private/errors" || status=$?
if ! "$bin/msimctl" report 1 2>/dev/null; then
    cat "$private/summary" "$private/errors" >&2
    exit "$status"
fi
echo
grep -v '^The report:' "$private/summary"
printf '\nThe operator is in %s. Its reports and archives:\n' "$out/operator"
"$bin/msimctl" report 1 --out "$out/reports"
"$bin/msimctl" artifacts 1 --out "$out/archives"
exit "$status"
