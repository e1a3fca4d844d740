#!/bin/bash
# Has GNU Backgammon judge the computer. Run it from the top of the checkout.
#   judge.sh speed     2-ply analysis of two matches by both programs, on one core
#   judge.sh cube [N]  the errors that gnubg finds in N 7-point matches of self-play
set -euo pipefail
PATH=$PATH:/usr/games
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work" ./cmd/...

analyse() { # FILE, then further settings
	printf '%s\n' 'set threads 1' 'set analysis chequerplay evaluation plies 2' 'set analysis cubedecision evaluation plies 2' \
		"${@:2}" "import mat $1" 'analyse match' 'show statistics match' >"$1.cmd"
	gnubg -t -q -r -c "$1.cmd" 2>&1
}

# One run can be a tenth out, so this is the median of three.
seconds() {
	local TIMEFORMAT=%U
	for _ in 1 2 3; do
		{ time "$@" >/dev/null; } 2>&1
	done | sort -n | sed -n 2p
}

cold() { # FILE
	GOMAXPROCS=1 HOME=$(mktemp -d -p "$work") "$work/ldb" -analyze "$1"
}

case ${1:-} in
speed)
	for name in gnubg-7pt-seed704 gnubg-5pt-seed512; do
		cp "testdata/matches/$name.mat" "$work"
		theirs=$(seconds analyse "$work/$name.mat")
		ours=$(seconds cold "$work/$name.mat")
		awk -v name="$name" -v a="$theirs" -v b="$ours" \
			'BEGIN { printf "%s: gnubg %.1f s, ldb %.2f s: %.1f times as fast\n", name, a, b, a / b }'
	done
	;;
cube)
	for seed in $(seq "${2:-20}"); do
		"$work/ldb-train" -seed "$seed" -mat "$work/$seed.mat"
		analyse "$work/$seed.mat" 'set analysis moves off' 'set analysis luck off'
	done | tr -d '(),' | awk '
		/^Cube statistics/ { cube = 1 }
		/^Overall statistics/ { cube = 0 }
		cube && /^Close or actual cube decisions/ { decisions += $(NF - 1) + $NF }
		cube && /^Error total/ { loss -= $(NF - 3) + $(NF - 1) }
		END { printf "%.1f thousandths of a point given up in each of %d close or actual cube decisions\n", 1000 * loss / decisions, decisions }'
	;;
*)
	echo "usage: $0 speed | cube [N]" >&2
	exit 2
	;;
esac
