#!/usr/bin/env bash
# Uses the zip and the MSI as a user would, in a prefix that cannot see the checkout.
# usage: tools/desktop --clean tests/installer/packages.sh VERSION MSI OLDER_MSI ZIP
# shellcheck source=tests/installer/checks.sh
. "$(dirname "$0")/checks.sh"
version=$1
drive=$WINEPREFIX/drive_c
installed="$drive/Program Files/winapp-ui"
service_key='HKLM\SYSTEM\CurrentControlSet\Services\winapp-ui'
source_key='HKLM\SYSTEM\CurrentControlSet\Services\EventLog\Application\winapp-ui'

# Wine takes the folder off PATH in any case. Windows does so only if the row says "-".
[[ $(msiinfo export "$2" Environment) == *'=-*PATH'* ]] || fail "Windows would leave the folder on PATH"

# 163 starts the service at an install, stops it at both, and deletes it at an uninstall. The 1 waits for each.
[[ $(msiinfo export "$2" ServiceControl) == *$'\t163\t\t1\t'* ]] || fail "Windows would not wait for the service to stop"

cp "$2" "$drive/new.msi"
cp "$3" "$drive/old.msi"
unzip -q "$4" -d "$drive/portable copy"
rm "$WINEPREFIX/dosdevices/z:"
cd "$drive"

ui() {
    wine "$client" "$@" </dev/null | tr -d '\r'
}

# Prints the broker's PID, once there is one.
await_broker() {
    for _ in {1..100}; do
        if ui broker status --json 2>/dev/null | node -p 'JSON.parse(fs.readFileSync(0)).pid' 2>/dev/null; then
            return
        fi
        sleep 0.1
    done
    fail "no broker answers"
}

# Wine's msiexec asks the service to stop, but does not wait as it is told to, and then finds the program in use.
stop_service() {
    wine net stop winapp-ui >/dev/null
    for _ in {1..600}; do
        pgrep -f '[w]inapp-broker' >/dev/null || return 0
        sleep 0.1
    done
    fail "still running after the service stopped: $(pgrep -af '[w]inapp-broker')"
}

# Two agents take turns in one Notepad.
main_job() {
    local launched
    launched=$(ui launch --owner one --json -- notepad | node -p 'JSON.parse(fs.readFileSync(0)).processId')
    ui set-value --type Edit "from $1" -a "$launched" --owner one >/dev/null
    ui yield --owner one >/dev/null
    [ "$(ui get-value --type Edit -a "$launched" --owner two)" = "from $1" ] || fail "$1: the text did not arrive"
    ui screenshot -a "$launched" -o "$1.png" --owner two >/dev/null
    [ "$(head -c 4 "$1.png" | tail -c 3)" = PNG ] || fail "$1: no screenshot"
    wine taskkill /f /pid "$launched" >/dev/null
    pass "the main job runs from the $1"
}

on_path() {
    [[ $(wine reg query 'HKLM\SYSTEM\CurrentControlSet\Control\Session Manager\Environment' /v PATH) == *winapp-ui* ]]
}

product_versions() {
    wine reg query 'HKLM\Software\Microsoft\Windows\CurrentVersion\Uninstall' /s /v DisplayVersion |
        tr -d '\r' | awk '$1 == "DisplayVersion" { print $3 }' || true
}

client='C:\portable copy\winapp-ui.exe'
[ "$(ui --version)" = "$version" ] || fail "the zip holds another version"
main_job zip
ui broker stop >/dev/null

client='C:\Program Files\winapp-ui\winapp-ui.exe'
wine msiexec /i old.msi /qn
before=$(await_broker)
on_path || fail "the folder is not on PATH"
wine reg query "$source_key" >/dev/null || fail "no Event Log source"
grep -q cjson "$installed/THIRD-PARTY-NOTICES.txt" || fail "no notices"
pass "the MSI installs, and the service's broker answers"

ui broker pause >/dev/null
stop_service
wine msiexec /i new.msi /qn
after=$(await_broker)
[ "$after" != "$before" ] || fail "the old broker is still running"
[ "$(product_versions)" = "$version" ] || fail "installed versions: $(product_versions)"
[[ $(ui broker status --json) == *'"paused": true'* ]] || fail "the pause was lost"
[[ $(ui broker log) == *set-value* ]] || fail "the journal was lost"
ui broker resume >/dev/null
pass "an upgrade starts a new broker and keeps its state"
! wine msiexec /i old.msi /qn || fail "an older MSI was accepted"
[ "$(await_broker)" = "$after" ] || fail "the refused downgrade stopped the broker"
pass "a downgrade is refused"
main_job MSI

stop_service
wine msiexec /x new.msi /qn
! pgrep -f '[w]inapp-broker' >/dev/null || fail "still running: $(pgrep -af '[w]inapp-broker')"
[ ! -e "$installed" ] || fail "left behind: $(ls "$installed")"
! wine reg query "$service_key" >/dev/null 2>&1 || fail "the service is still registered"
! wine reg query "$source_key" >/dev/null 2>&1 || fail "the Event Log source is still registered"
! on_path || fail "the folder is still on PATH"
[ -z "$(product_versions)" ] || fail "the product is still listed"
pass "uninstalling leaves nothing running or installed"
