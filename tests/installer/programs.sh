#!/usr/bin/env bash
# Checks the sizes, imports and hardening of the two programs. The argument names objdump.
# shellcheck source=tests/installer/checks.sh
. "$(dirname "$0")/checks.sh"
objdump=$1

check() {
    local program=build/$1 limit=$2 allowed=$3 size headers foreign flag
    size=$(stat -c %s "$program")
    [ "$size" -lt "$limit" ] || fail "$1 is $size bytes, and must be under $limit"
    headers=$("$objdump" -p "$program")
    grep -q 'DLL Name:' <<<"$headers" || fail "cannot read the imports of $1"
    foreign=$(sed -n 's/.*DLL Name: //p' <<<"$headers" | grep -viE "^($allowed)\.dll$" || true)
    [ -z "$foreign" ] || fail "$1 imports $foreign"
    for flag in DYNAMIC_BASE HIGH_ENTROPY_VA NX_COMPAT; do
        grep -q "$flag" <<<"$headers" || fail "$1 lacks $flag"
    done
    # Antivirus programs take either for a sign of malware.
    [ "$("$objdump" -d "$program" | grep -cE '\s(syscall|sysenter|int +.0x2e)\s*$')" = 0 ] ||
        fail "$1 makes a system call of its own"
    ! grep -rq PROC_THREAD_ATTRIBUTE_PARENT_PROCESS --include='*.[ch]' client common service || fail "a parent is faked"
    pass "$1 is $size bytes, and imports only what every Windows 10 takes from System32"
}

# Only API sets and KnownDLLs are never looked for beside the program.
base='api-ms-win-crt-[a-z0-9-]+|advapi32|kernel32|ntdll'
check winapp-ui.exe 250000 "$base|api-ms-win-(core-[a-z]+|security-base)-l[12]-[12]-[01]"
check winapp-broker.exe 2000000 "$base|gdi32|ole32|oleaut32|user32"
