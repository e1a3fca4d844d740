package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// A layer is what one package may use. A name that ends in a slash stands for a whole folder.
type layer struct {
	pure bool // no I/O, clock or randomness
	uses string
}

const (
	core   = "plain game/ protocol/ "
	above  = core + "fault config store client "
	driver = above + "background catalog tell record seat guest inbox runner coach "
)

// layers has every package of internal, as docs/architecture.md describes them.
var layers = map[string]layer{
	"plain":             {true, ""},
	"fault":             {true, ""},
	"game/board":        {true, ""},
	"game/match":        {true, "game/board"},
	"game/render":       {true, "plain game/board game/match"},
	"game/matfile":      {true, "plain game/board game/match"},
	"game/picture":      {true, "game/board game/match"},
	"protocol/seal":     {true, "protocol/dice protocol/packet"},
	"mail/reply":        {true, "plain mail/mailer"},
	"guest":             {true, above + "mail/reply"},
	"club/rating":       {true, ""},
	"club/clock":        {true, ""},
	"club/tournament":   {true, ""},
	"club/report":       {true, "game/board"},
	"club/roster":       {true, "plain"},
	"protocol/dice":     {true, "game/board"},
	"protocol/packet":   {true, "plain game/ protocol/dice"},
	"protocol/exchange": {true, core},
	"engine/neural":     {true, ""},
	"engine/bot":        {true, "game/ engine/neural"},
	"engine/train":      {false, "game/ engine/"},
	"shell":             {false, ""},
	"background":        {false, ""},
	"mail/account":      {false, "plain shell"},
	"mail/mailbox":      {false, "plain fault mail/account"},
	"mail/mailer":       {false, "plain shell mail/account"},
	"mail/mailtest":     {false, "plain mail/"},
	"config":            {false, core + "mail/account"},
	"store":             {false, core},
	"client":            {false, core + "fault config store"},
	"catalog":           {false, core + "fault config store"},
	"record":            {false, above},
	"coach":             {false, above + "catalog engine/bot"},
	"tell":              {true, above + "catalog"},
	"seat":              {true, above + "engine/bot"},
	"letter":            {true, above + "tell guest record mail/mailer"},
	"inbox":             {false, above + "background letter guest mail/"},
	"runner":            {false, driver + "letter engine/bot mail/"},
	"club":              {false, driver + "club/ letter engine/bot mail/"},
	"club/site":         {false, core + "club club/"},
	"club/clubtest":     {false, driver + "club club/ runnertest mail/"},
	"runnertest":        {false, driver + "mail/"},
	"live":              {false, driver},
	"tui":               {false, driver + "shell engine/bot club/report"},
	"cli":               {false, driver + "live tui club club/ engine/bot mail/"},
}

// impure lists the standard library's ways to the world: whole packages, or names in them.
var impure = strings.Fields(`os os/exec os/signal os/user net net/http log syscall crypto/rand math/rand io/ioutil
	time.Now time.Since time.Until time.Sleep time.After time.AfterFunc time.Tick time.NewTimer time.NewTicker time.Local
	fmt.Print fmt.Println fmt.Printf fmt.Scan fmt.Scanln fmt.Scanf`)

func (l layer) allows(name string) bool {
	return slices.ContainsFunc(strings.Fields(l.uses), func(use string) bool {
		return use == name || strings.HasSuffix(use, "/") && strings.HasPrefix(name, use)
	})
}

// forbids reports whether a package may not use a name, such as "time.Now", or import a path.
func (l layer) forbids(pkg, use string) bool {
	if inner, ours := strings.CutPrefix(use, "ldb/internal/"); ours {
		name, member, _ := strings.Cut(inner, ".")
		isDriver := slices.Contains([]string{"cli", "tui", "live"}, pkg)
		return !l.allows(name) || isDriver && name == "store" && (member == "Open" || member == "Store")
	}
	// A generator that is passed in is fine. The global one is not.
	member, random := strings.CutPrefix(use, "math/rand/v2.")
	return l.pure && (slices.Contains(impure, use) || random && member != "Rand")
}

// usesOf returns a file's imports, and each name that it takes from them.
func usesOf(file *ast.File) (uses []string) {
	imported := map[string]string{}
	for _, spec := range file.Imports {
		full := strings.Trim(spec.Path.Value, `"`)
		name := path.Base(strings.TrimSuffix(full, "/v2"))
		if spec.Name != nil {
			name = spec.Name.Name
		}
		imported[name], uses = full, append(uses, full)
	}
	for node := range ast.Preorder(file) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if pkg, ok := selector.X.(*ast.Ident); ok && imported[pkg.Name] != "" {
				uses = append(uses, imported[pkg.Name]+"."+selector.Sel.Name)
			}
		}
	}
	return uses
}

// breaches checks the source in a folder like internal, for every platform.
func breaches(t *testing.T, internal fs.FS) (found []string) {
	t.Helper()
	err := fs.WalkDir(internal, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		pkg := path.Dir(name)
		l, listed := layers[pkg]
		if !listed {
			found = append(found, pkg+" has no layer")
			return nil
		}
		source, err := fs.ReadFile(internal, name)
		if err != nil {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		uses := usesOf(file)
		if i := slices.IndexFunc(uses, func(use string) bool { return l.forbids(pkg, use) }); i >= 0 {
			found = append(found, fmt.Sprintf("%s uses %s", name, uses[i]))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// TestImports holds the packages to the layers of docs/architecture.md.
func TestImports(t *testing.T) {
	for _, breach := range breaches(t, os.DirFS("../../internal")) {
		t.Error(breach)
	}
}

func TestImportsCatchesBreaches(t *testing.T) {
	file := func(source string) *fstest.MapFile { return &fstest.MapFile{Data: []byte("package p\n" + source)} }
	got := breaches(t, fstest.MapFS{
		"cli/back.go":         file(`import "ldb/internal/store"; var s = store.Open`),
		"client/up.go":        file(`import _ "ldb/internal/ui/tui"`),
		"engine/bot/dice.go":  file(`import "math/rand/v2"; var n = rand.Int()`),
		"game/board/clock.go": file(`import t "time"; var now = t.Now()`),
		"game/match/fine.go":  file(`import "time"; var d time.Duration`),
		"novel/new.go":        file(`import _ "ldb/internal/ui/tui"`),
	})
	want := []string{
		"cli/back.go uses ldb/internal/store.Open", "client/up.go uses ldb/internal/tui", "engine/bot/dice.go uses math/rand/v2.Int",
		"game/board/clock.go uses time.Now", "novel has no layer",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
