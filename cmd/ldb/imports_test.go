package main

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// A folder is a top folder of internal. Its packages may use each other, and those of the folders before.
type folder struct {
	name  string
	pure  string // its packages, or "*" for all, that have no I/O, clock or randomness, not even through another
	never string // earlier folders or packages that it must not reach, not even through another
}

// folders is the order that docs/architecture.md describes.
var folders = []folder{
	{name: "base", pure: "base/plain base/fault base/lang"},
	{name: "game", pure: "*"},
	{name: "engine", pure: "engine/neural engine/bearoff engine/bot engine/reason"},
	{name: "protocol", pure: "*", never: "engine"},
	{name: "table", pure: "*", never: "engine"},
	{name: "mail", pure: "mail/email mail/reply", never: "game"},
	{name: "words", pure: "*", never: "engine"},
	{name: "config", never: "engine"},
	{name: "store", never: "engine words"},
	{name: "client", never: "engine words mail/mailer mail/mailbox"},
	{name: "guest", never: "engine mail/mailer"},
	{name: "dealer", never: "engine mail/mailer"},
	{name: "member", pure: "member/report", never: "engine"},
	{name: "coach"},
	{name: "runner", never: "dealer"},
	{name: "live", never: "dealer"},
	{name: "club", pure: "club/rating club/clock club/tournament club/roster club/book club/clerk club/command " +
		"club/letter club/matching"},
	{name: "ui"},
}

func folderOf(pkg string) int {
	top, _, _ := strings.Cut(pkg, "/")
	return slices.IndexFunc(folders, func(f folder) bool { return f.name == top })
}

// impure lists the standard library's ways to the world: whole packages, or names in them.
var impure = strings.Fields(`os os/exec os/signal os/user net net/http log syscall crypto/rand math/rand io/ioutil
	time.Now time.Since time.Until time.Sleep time.After time.AfterFunc time.Tick time.NewTimer time.NewTicker time.Local
	fmt.Print fmt.Println fmt.Printf fmt.Scan fmt.Scanln fmt.Scanf`)

func isImpure(use string) bool {
	// A generator that is passed in is fine. The global one is not.
	member, random := strings.CutPrefix(use, "math/rand/v2.")
	return slices.Contains(impure, use) || random && member != "Rand"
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

// A graph has what each package uses, on any platform.
type graph map[string][]string

// eachSource visits the Go files that are not tests.
func eachSource(t *testing.T, internal fs.FS, visit func(name string, source []byte) error) {
	t.Helper()
	err := fs.WalkDir(internal, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return err
		}
		source, err := fs.ReadFile(internal, name)
		if err != nil {
			return err
		}
		return visit(name, source)
	})
	if err != nil {
		t.Fatal(err)
	}
}

func readGraph(t *testing.T, internal fs.FS) graph {
	t.Helper()
	g := graph{}
	eachSource(t, internal, func(name string, source []byte) error {
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.SkipObjectResolution)
		if err == nil {
			g[path.Dir(name)] = append(g[path.Dir(name)], usesOf(file)...)
		}
		return err
	})
	return g
}

// way returns the packages through which one reaches a forbidden use, and that use; or nil.
func (g graph) way(pkg string, forbidden func(use string) bool, seen map[string]bool) []string {
	seen[pkg] = true
	for _, use := range g[pkg] {
		inner, ours := strings.CutPrefix(use, "ldb/internal/")
		if forbidden(use) {
			return []string{pkg, inner}
		}
		if !ours || seen[inner] {
			continue
		}
		if rest := g.way(inner, forbidden, seen); rest != nil {
			return append([]string{pkg}, rest...)
		}
	}
	return nil
}

func (g graph) breaches() (found []string) {
	for _, pkg := range slices.Sorted(maps.Keys(g)) {
		if folderOf(pkg) < 0 {
			found = append(found, pkg+" is in no known folder")
			continue
		}
		f := folders[folderOf(pkg)]
		pure := f.pure == "*" || slices.Contains(strings.Fields(f.pure), pkg)
		forbidden := func(use string) bool {
			inner, ours := strings.CutPrefix(use, "ldb/internal/")
			inner, _, _ = strings.Cut(inner, ".")
			within := func(folder string) bool { return strings.HasPrefix(inner+"/", folder+"/") }
			later := folderOf(inner) > folderOf(pkg)
			return pure && isImpure(use) || ours && (later || slices.ContainsFunc(strings.Fields(f.never), within))
		}
		if way := g.way(pkg, forbidden, map[string]bool{}); way != nil {
			found = append(found, strings.Join(way, " > "))
		}
		isDriver := pkg == "live" || strings.HasPrefix(pkg, "ui/")
		opens := func(use string) bool { return use == "ldb/internal/store.Open" || use == "ldb/internal/store.Store" }
		if isDriver && slices.ContainsFunc(g[pkg], opens) {
			found = append(found, pkg+" goes to the store behind the runner's back")
		}
	}
	return found
}

// TestImports holds the packages to the order of docs/architecture.md.
func TestImports(t *testing.T) {
	for _, breach := range readGraph(t, os.DirFS("../../internal")).breaches() {
		t.Error(breach)
	}
}

func TestAPackageCanBeReadInAnEvening(t *testing.T) {
	const most = 3000
	lines := map[string]int{}
	eachSource(t, os.DirFS("../../internal"), func(name string, source []byte) error {
		lines[path.Dir(name)] += bytes.Count(source, []byte("\n"))
		return nil
	})
	for pkg, n := range lines {
		if n > most {
			t.Errorf("%s has %d lines: part it", pkg, n)
		}
	}
}

func TestImportsCatchesAPlantedFault(t *testing.T) {
	for name, c := range map[string]struct {
		pkg, source, want string
	}{
		"a later folder":  {"client", `import _ "ldb/internal/ui/tui"`, "client > ui/tui"},
		"the clock":       {"game/board", `import t "time"; var now = t.Now()`, "game/board > time.Now"},
		"global dice":     {"engine/bot", `import "math/rand/v2"; var n = rand.Int()`, "engine/bot > math/rand/v2.Int"},
		"indirect I/O":    {"words/tell", `import _ "ldb/internal/base/shell"`, "words/tell > base/shell > os/exec"},
		"an indirect use": {"store", `import _ "ldb/internal/engine/bot"`, "client > store > engine/bot"},
		"a new package":   {"novel", ``, "novel is in no known folder"},
		"a shortcut":      {"ui/cli", `import "ldb/internal/store"; var s = store.Open`, "ui/cli goes to the store"},
	} {
		t.Run(name, func(t *testing.T) {
			g := readGraph(t, os.DirFS("../../internal"))
			planted := readGraph(t, fstest.MapFS{c.pkg + "/fault.go": {Data: []byte("package p\n" + c.source)}})
			g[c.pkg] = append(g[c.pkg], planted[c.pkg]...)
			if found := strings.Join(g.breaches(), "\n"); !strings.Contains(found, c.want) {
				t.Errorf("found only: %s", found)
			}
		})
	}
}
