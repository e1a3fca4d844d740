#!/usr/bin/env bash
# Plays a match between the Windows build, under Wine, and the Linux one: see make test-windows.
set -euo pipefail
work=$(mktemp -d)
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
trap 'wineserver -k || true; wait; rm -rf "$work"' EXIT
fail() { echo "windows.sh: $*" >&2; exit 1; }

root=$PWD
CGO_ENABLED=0 go build -o "$work/ldb" ./cmd/ldb
go build -o "$work/server" ./testdata/tools/mailstub
GOOS=windows CGO_ENABLED=0 go build -o "$work/ldb.exe" ./cmd/ldb
cd "$work"

# Debian 12's Wine lacks one function that Go needs. Its services must not inherit a pipe, or that never closes.
printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng=advapi32.SystemFunction036\n' >shim.def
x86_64-w64-mingw32-ld --shared -e 0 -o bcryptprimitives.dll shim.def
mkdir prefix linux
wineserver -p </dev/null >/dev/null 2>&1
wine wineboot -i </dev/null >/dev/null 2>&1
cp bcryptprimitives.dll prefix/drive_c/windows/system32/
home=$(echo prefix/drive_c/users/"$(id -un)")

win() { wine ldb.exe "$@"; }
lin() { HOME=$work/linux XDG_DATA_HOME= ./ldb "$@"; }
typed() { printf '@%s\r\n' "$1" >typed.bat && wine cmd /c typed.bat; }
printf '%s\r\n' 'myname=Al "&echo>pwned&" %OS%' myaddr=al@example.org 'sendcmd=echo $a $s>>subjects& type $m >>to-bo' >"$home/.ldbrc"
printf '%s\n' 'myname=Bo "&echo>pwned&" %OS% !OS!' myaddr=bo@example.org "sendcmd=cat \$m >>$work/to-al" >linux/.ldbrc

echo "A match by sendcmd"
# turn PLAYER MAILBOX reads the mail, and does whatever is due.
turn() {
	if [ -s "$2" ]; then mv "$2" mail.eml && $1 -read mail.eml >/dev/null; fi
	$1 -game "$id" -show -json >shown
	case $(jq -r .state shown) in
	over | waiting) ;;
	invited) $1 -game "$id" -do accept >/dev/null ;;
	roll) $1 -game "$id" -do roll >/dev/null ;;
	*) $1 -game "$id" -do "$(jq -r '.plays[0] // "pass"' shown)" >/dev/null ;;
	esac
}
id=$(win -start 'Bo <bo@example.org>' -match 1 -variant hypergammon | tr -d '\r')
for _ in $(seq 200); do
	turn lin to-bo
	turn win to-al
	[ "$(jq -r .state shown)" != over ] || break
done
[ "$(jq -r .state shown)" = over ] || fail "the match has not ended"
turn lin to-bo
win -game "$id" -verify >/dev/null
lin -game "$id" -verify >/dev/null
grep -q '"bo@example.org" "\[ldb\]' subjects || fail "sendcmd got no subject"
if [ -e pwned ] || grep -q Windows_NT subjects; then fail "cmd.exe has run a name"; fi

echo "Patterns and quotes"
cp "$root"/testdata/matches/gnubg-3pt-seed305.mat one.mat
typed 'ldb.exe -import *.mat -json' 2>/dev/null | grep -q one.mat || fail "the pattern found nothing"
typed "ldb.exe -find 'cube blunders'" >/dev/null

echo "Two processes saving at once"
id=$(win -start computer | tr -d '\r')
saves() { for _ in $(seq 30); do win -game "$id" -do invert >/dev/null || return; win -list >/dev/null || return; done; }
saves & first=$!
saves || fail "a save has failed"
wait $first || fail "a save has failed"

echo "The keyring, and the background"
mkfifo stop
./server stub <stop & exec 3>stop
until [ -s stub ]; do sleep 0.1; done
{ read -r imap; read -r smtp; read -r ca; } <stub
printf '%s\r\n' "cafile=Z:$ca" >"$home/.ldbrc"
printf '%s\r\n' Alice alice@example.org "$imap" "$smtp" 'open sesame' n | win -setup 2>said || fail "$(cat said)"
grep -q "system's keyring" said || fail "$(cat said)"
if grep -rq sesame "$home"; then fail "the password is in a file"; fi
win -check >said || fail "$(cat said)"
win -background on </dev/null >said 2>&1 3>&-
for _ in $(seq 50); do win -background status 2>&1 | grep -q running && break; sleep 0.2; done
win -background status | grep -q running || fail "the background does not run"
win -background off >/dev/null
win -background status | grep -q 'is off' || fail "the background is not off"
exec 3>&-
echo "All well"
