# Generated from the flag declarations: go test ./internal/ui/cli -update
_ldb() {
	local word=${COMP_WORDS[COMP_CWORD]}
	case ${COMP_WORDS[COMP_CWORD - 1]} in
	-variant) COMPREPLY=($(compgen -W 'nackgammon hypergammon' -- "$word")); return ;;
	-dice) COMPREPLY=($(compgen -W 'quick strict' -- "$word")); return ;;
	-direction) COMPREPLY=($(compgen -W 'up down' -- "$word")); return ;;
	-do) COMPREPLY=($(compgen -W 'accept decline take drop beaver roll double pass concede say order cancel claim allow ignore resend getresend invert delete stop resume repair' -- "$word")); return ;;
	-level) COMPREPLY=($(compgen -W '0 1 2 3 4' -- "$word")); return ;;
	-background) COMPREPLY=($(compgen -W 'on off status' -- "$word")); return ;;
	esac
	if [[ $word == -* ]]; then
		COMPREPLY=($(compgen -W '-read -play -watch -listen -connect -control -start -remotestart -match -crawford -jacoby -european -variant -beavers -permanent -dice -color -direction -lang -myaddr -list -score -game -show -do -ahead -decline -comment -json -import -as -find -history -replay -export -verify -analyze -hint -board -bookmark -bookmarks -rollout -scores -replies -learn -progress -drill -level -pr -club -host -setup -background -unattended -check -clone -boardpage -plain -rc -help -version' -- "$word"))
	fi
}
complete -o default -F _ldb ldb
