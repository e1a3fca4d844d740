package site

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ldb/internal/base/basetest"
	"ldb/internal/club/clubtest"
	"ldb/internal/engine/bot"
	"ldb/internal/game/boardpage"
	"ldb/internal/mail/email"
	"ldb/internal/table"
)

// TestDemo plays a small event of each format. With make demo-club it leaves the pages and some mail to look at.
func TestDemo(t *testing.T) {
	basetest.Long(t)
	dir := cmp.Or(os.Getenv("LDB_DEMO_DIR"), t.TempDir())
	w := clubtest.New(t, 1)
	w.Config.Club.SendLimit = 10_000
	w.Config.BoardURL = "file://" + filepath.Join(dir, "pages", boardpage.Name)
	members := []*clubtest.Member{w.Player("Ann Archer"), w.Guest("Ben Bell"), w.Player("Cy Côté"), w.Guest("Dee Dunn")}
	w.Say(members[3], "join Dee <b>Dunn & Co")
	w.Organise("event Spring League roundrobin 3 1")
	w.Organise("event Harbour Cup knockout 4 1")
	for _, m := range members[:3] {
		w.Say(m, "enter Spring League")
	}
	for _, m := range members[1:] {
		w.Say(m, "enter Harbour Cup")
	}
	w.Organise("start Harbour Cup")
	w.PlayOut()
	playOtherFormats(w, append(w.Guests("Eve East", "Flo Field", "Gil Green"), members...))
	beginEvents(w)
	w.TextOnly = false
	w.Say(members[1], "challenge computer 1")
	w.Move()
	w.Settle()
	w.Move()
	w.Settle()
	w.Organise("event Summer Open knockout 8 5")
	w.Say(members[0], "seek 7")
	w.Organise("news Thanks to all who played. <script>The Summer Open</script> is next.")
	w.Organise("bulletin")

	pages, err := Export(w.Club, filepath.Join(dir, "pages"), bareNet, func(_, _ int64) {})
	w.Check(err)
	records, _ := filepath.Glob(filepath.Join(dir, "pages", recordDir, "*.mat"))
	if pages != 17+len(records) || len(records) < 20 {
		t.Errorf("%d pages, %d records", pages, len(records))
	}
	files, _ := filepath.Glob(filepath.Join(dir, "pages", "*.html"))
	isBoard := func(file string) bool { return filepath.Base(file) == boardpage.Name }
	if !slices.ContainsFunc(files, isBoard) {
		t.Error("there is no board to tap")
	}
	files = slices.DeleteFunc(files, isBoard)
	all := members[1].Last().HTML
	replays, _ := filepath.Glob(filepath.Join(dir, "pages", recordDir, "*.html"))
	for _, file := range slices.Concat(files, records, replays) {
		data, err := os.ReadFile(file)
		w.Check(err)
		if bytes.Count(data, []byte("example.org")) > bytes.Count(data, []byte(clubtest.Address)) {
			t.Errorf("%s has an address", file)
		}
		if filepath.Ext(file) == ".html" {
			all += string(data)
		}
	}
	for text, wanted := range map[string]bool{
		"<b>Dunn": false, "<script>": false, "&lt;b&gt;Dunn &amp; Co": true, "&lt;script&gt;": true,
		"<polyline": true, "better was": true, ">Replay</a>": true, "Semi-finals": true, `class="cell won">1–0`: true, "bye": true,
		"Division 2": true, "Consolation": true, "Play-off": true, "R3 ": true, "−F": true, "won by ruling": true,
	} {
		if strings.Contains(all, text) != wanted {
			t.Errorf("%q: wanted is %v", text, wanted)
		}
	}
	saveSamples(w, filepath.Join(dir, "mail"), members[1].Got)
}

func playOtherFormats(w *clubtest.World, members []*clubtest.Member) {
	w.Event("Dead Heat", "roundrobin 3 1 hypergammon", members[:3]...)
	for i := range 3 {
		w.Beat(members[i], members[(i+1)%3])
	}
	w.Event("Harbour Open", "swiss 7 1 hypergammon", members...)
	w.Event("Winter Plate", "knockout 6 1,2 hypergammon consolation", members[:6]...)
	w.Event("Town League", "league 7 1 hypergammon division=3", members...)
	w.Organise("withdraw Gil from Town League")
	w.PlayOut()
}

// beginEvents leaves a Swiss in its second round, and a knockout in its first.
func beginEvents(w *clubtest.World) {
	m := w.Members
	w.Event("Autumn Swiss", "swiss 5 3", m[2:]...)
	for _, first := range w.Running() {
		w.Organise("award " + first.ID.Short() + " " + string(first.Players[0]))
	}
	w.Say(m[0], "enter Autumn Swiss")
	w.Event("New Year Cup", "knockout 6 5 third", m[:6]...)
	for range 12 {
		w.Move()
		w.Settle()
	}
}

// saveSamples keeps the last mail of some kinds, whole and as its two parts.
func saveSamples(w *clubtest.World, dir string, mails []*email.Message) {
	w.Check(os.MkdirAll(dir, 0o700))
	for _, m := range mails {
		for _, kind := range []string{"welcome", "invitation", "bulletin", "turn"} {
			isTurn := kind == "turn" && strings.Contains(m.Text, "You can play")
			if !isTurn && !strings.Contains(strings.ToLower(m.Subject), kind) {
				continue
			}
			raw, err := m.Bytes()
			w.Check(err)
			page := m.HTML
			for _, p := range m.Pictures {
				page = strings.ReplaceAll(page, "cid:"+p.Name,
					"data:image/png;base64,"+base64.StdEncoding.EncodeToString(p.Data))
			}
			for ext, data := range map[string][]byte{".eml": raw, ".txt": []byte(m.Text), ".html": []byte(page)} {
				w.Check(os.WriteFile(filepath.Join(dir, kind+ext), data, 0o600))
			}
		}
	}
}

func bareNet(v *table.Record) *bot.Analysis {
	return bot.Analyze(context.Background(), &v.Match, 0, nil)
}
