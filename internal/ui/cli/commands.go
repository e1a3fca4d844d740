package cli

import (
	"errors"
	"fmt"

	"ldb/internal/store/record"
	"ldb/internal/table"
	"ldb/internal/ui/args"
	"ldb/internal/ui/tui/app"
)

// A command is one thing that a run can be asked for. It refuses any flag that it does not read.
type command struct {
	mode  mode
	name  string // the flags that ask for it
	takes string // the others that it reads
	files fileUse
	run   func(*session) error
	check func(*args.Options) error // of their values, if need be, before anything is read
}

// A mode says whose store a command works on, and what is done round it.
type mode uint8

const (
	asPlayer mode = iota // mail may be read before it, and the screen shown after
	asMember
	asHost
	alone // it reads settings and a store itself, if it needs any
)

// A fileUse says what a command makes of the words that are no options. With -read they are always mail.
type fileUse uint8

const (
	noFiles   fileUse = iota
	oneRecord         // in place of -game
	manyFiles
	mailFiles
)

func commands() []command {
	const (
		terms    = "match crawford jacoby european variant beavers permanent dice color direction comment myaddr"
		staying  = "watch listen connect"
		position = "variant beavers" // which an ID does not tell
	)
	return []command{
		{mode: asPlayer, takes: staying + " myaddr json unattended", files: mailFiles, check: checkUnattended},
		{asPlayer, "control", "game myaddr", noFiles, (*session).control, nil},
		{asPlayer, "start", terms + " level pr lang json " + staying, noFiles, (*session).start, checkStart},
		{asPlayer, "remotestart", terms, noFiles, (*session).remoteStart, nil},
		{asPlayer, "list", "json", noFiles, (*session).list, nil},
		{asPlayer, "score", "json", noFiles, (*session).score, nil},
		{asPlayer, "show", "game ahead myaddr json", oneRecord, (*session).show, nil},
		{asPlayer, "do", "game ahead comment myaddr json", noFiles, (*session).do, nil},
		{asPlayer, "decline", "myaddr json", noFiles, (*session).decline, nil},
		{asPlayer, "setup", "", noFiles, func(s *session) error { return s.dialog.Run() }, nil},
		{asPlayer, "background", "", noFiles, (*session).background, nil},
		{asPlayer, "clone", "", noFiles, (*session).clone, nil},

		{asPlayer, "import", "as json", manyFiles, (*session).importFiles, nil},
		{asPlayer, "drill find", "json", noFiles, (*session).drillFound, nil},
		{asPlayer, "drill bookmarks", "json", noFiles, (*session).drillBookmarks, nil},
		{asPlayer, "drill", "game json", manyFiles, (*session).drill, nil},
		{asPlayer, "as", "", noFiles, (*session).beKnownAs, nil},
		{asPlayer, "progress", "find json", noFiles, (*session).progress, nil},
		{asPlayer, "find", "json", noFiles, (*session).find, nil},
		{asPlayer, "history", "json", noFiles, (*session).history, nil},
		{asPlayer, "replay", "game", oneRecord, (*session).replay, nil},
		{asPlayer, "export", "game level " + position, oneRecord, (*session).export, checkExport},
		{asPlayer, "verify", "game json", oneRecord, (*session).verify, nil},
		{asPlayer, "analyze", "game level json", oneRecord, (*session).analyze, nil},
		{asPlayer, "hint scores", "level json " + position, noFiles, (*session).hint, checkHint},
		{asPlayer, "hint replies", "json " + position, noFiles, (*session).hint, checkHint},
		{asPlayer, "hint", "level rollout json " + position, noFiles, (*session).hint, checkHint},
		{asPlayer, "board", "game json " + position, noFiles, (*session).board, checkPosition},
		{asPlayer, "bookmark", "game " + position, oneRecord, (*session).bookmark, checkPosition},
		{asPlayer, "bookmarks", "json", noFiles, (*session).listBookmarks, nil},
		{asPlayer, "learn", "", noFiles, func(s *session) error { return s.matchScreen(app.Options{Learn: true}) }, nil},

		{asMember, "club", "read watch myaddr json", mailFiles, (*session).openClub, nil},
		{asMember, "club do", "read myaddr json", noFiles, (*session).commandClub, nil},
		{asMember, "club show", "read myaddr json", noFiles, (*session).printMembership, nil},

		{asHost, "host", "read json", mailFiles, hosting((*session).clubRound), nil},
		{asHost, "host watch", "read json unattended", mailFiles, hosting((*session).keepClub), nil},
		{asHost, "host play", "read", mailFiles, hosting((*session).organiserScreen), nil},
		{asHost, "host setup", "", noFiles, (*session).found, nil},
		{asHost, "host background", "", noFiles, hosting((*session).clubBackground), nil},
		{asHost, "host do", "read", noFiles, (*session).organise, nil},
		{asHost, "host show", "read json", noFiles, afterRound((*session).showClub), nil},
		{asHost, "host export", "read", noFiles, afterRound((*session).exportClub), nil},
		{asHost, "host game show", "json", noFiles, ofClubMatch((*session).show), nil},
		{asHost, "host game replay", "", noFiles, ofClubMatch((*session).replay), nil},
		{asHost, "host game export", "level", noFiles, ofClubMatch((*session).export), checkExport},
		{asHost, "host game verify", "json", noFiles, ofClubMatch((*session).verify), nil},
		{asHost, "host game analyze", "level json", noFiles, ofClubMatch((*session).analyze), nil},

		{alone, "check", "", noFiles, (*session).check, nil},
		{alone, "host check", "", noFiles, (*session).check, nil},
		{alone, "boardpage", "", noFiles, (*session).writeBoardPage, nil},
	}
}

func checkUnattended(o *args.Options) error {
	if o.Unattended && (!o.Read || !o.Watch || o.Play) {
		return errors.New("-unattended goes only with -read -watch")
	}
	return nil
}

func checkStart(o *args.Options) error {
	for _, flag := range []string{"level", "pr"} {
		if o.Has(flag) && !table.IsComputer(o.Who) {
			return fmt.Errorf("-%s is the computer's, so it goes only with -start computer", flag)
		}
	}
	if o.Has("level") && o.Has("pr") {
		return errors.New("-level and -pr both say how well the computer plays: give one")
	}
	if o.Has("lang") && table.IsComputer(o.Who) {
		return errors.New("-lang is for the mail to a guest, and the computer gets none")
	}
	return nil
}

func checkHint(o *args.Options) error {
	if o.Problem == "-" || record.HasExtension(o.Problem) {
		return nil
	}
	if _, err := o.Askable(o.ClipTerms().ParseOne(o.Problem)); err != nil {
		return fmt.Errorf("-hint: %w", err)
	}
	return nil
}

func checkExport(o *args.Options) error {
	if _, err := exporterFor(o.ExportTo); err != nil {
		return fmt.Errorf("-export: %w", err)
	}
	if o.Has("level") && !isAnalysed(o.ExportTo) {
		return errors.New("-level goes only with an export that has an analysis: .sgf or .html")
	}
	return checkPosition(o)
}

func checkPosition(o *args.Options) error {
	if !o.Has("variant") && !o.Has("beavers") || o.Game == "" || isRecord(o.Game) {
		return nil
	}
	if _, err := o.ClipTerms().ParseOne(o.Game); err != nil {
		return fmt.Errorf("-variant and -beavers describe a position's ID, and %s is none", o.Game)
	}
	return nil
}
