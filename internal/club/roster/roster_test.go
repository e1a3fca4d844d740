package roster

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
)

func TestARosterAsPeopleSaveIt(t *testing.T) {
	want := []Person{{"Ann Ames", "ann@example.org", 0}, {"Zoë Z", "zoe@example.org", 0}}
	for _, text := range []string{
		"Ann Ames <ann@example.org>\nZoë Z <zoe@example.org>\n",
		"# members\r\n\r\n\"Ann Ames\" <ann@example.org>,\r\nzoe@example.org (Zoë Z)\r\nANN@example.org",
		"Ann Ames <ann@example.org>; Zoë Z <zoe@example.org>",
		"Ann Ames <ann@example.org>, Zoë Z <zoe@example.org>",
		"\ufeffName,Email\nAnn Ames,ann@example.org\nZoë Z,zoe@example.org\n,\n",
		"sep=;\nSpring 2026;;\n\nE-mail;Paid;First name;Last name\nann@example.org;yes;Ann;Ames\nzoe@example.org;no;Zo\xeb;Z\nTotal;2;;\n",
		"1\tAnn Ames\tann@example.org\t1500\n2\tZoë Z\tmailto:zoe@example.org\t1400\n",
		"Name,Email,Notes\n\"Ann\nAmes\",ann@example.org,\"paid\nin May\"\nZoë Z,zoe@example.org,late; owes\n",
		"ann@example.org,Ann Ames\n\"zoe@example.org\",\"Zoë Z\"\n",
		"Name,Notes,Contact email,Emergency contact\nAnn Ames,owes " +
			"dues,ann@example.org,mum@example.org\nZoë Z,,zoe@example.org,\n",
		"#,Player name,Team name,Parent email,E-mail\n1,Ann Ames,Reds,mum@example.org,ann@example.org " +
			"(owes dues)\n2,Zoë Z,,,zoe@example.org\n",
		"Notes,Name,Contact\nowes dues,Ann Ames,ann@example.org\npaid,Zoë Z,zoe@example.org\n",
	} {
		if got, err := Read([]byte(text)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
}

func TestFaultsHaveALine(t *testing.T) {
	for text, want := range map[string]string{
		"ann@example.org\nbob@example\n":                                     "line 2: \"bob@example\" is not",
		"Name,Email\nAnn,ann@example.org\nBob,\n":                            "line 3: \"Bob,\" has no mail address",
		"ann@example.org\nbob at example.org":                                "line 2",
		"Name,Work email,Home email\nAnn,a@example.org,b@example.org":        `"Work email" or "Home email"`,
		"Name,Emergency contact\nAnn,mum@example.org":                        `"Emergency contact"`,
		"Name,Player,Email\nAnn,good,ann@example.org":                        `name is in "Name" or "Player"`,
		"Name,Email,Next of kin\nAnn,ann@example.org,\nBob,,mum@example.org": "line 3",
		"Name,Email\nAnn,ann@example.org or mum@example.org":                 "more than one address",
		"Ann,owes dues,ann@example.org":                                      "name is in column 1 or column 2",
		"Ann,ann@example.org,mum@example.org":                                "address is in column 2 or column 3",
		"ann@example.org,mum@example.org\nbob@example.org,dad@example.org":   "column 1 or column 2",
		"Name,Email\n": "no mail address",
		"PK\x03\x04@":  "save it as CSV",
	} {
		if got, err := Read([]byte(text)); got != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, %v", text, got, err)
		}
	}
}

func TestColumnsLinedUpWithSpacesLeakNoNote(t *testing.T) {
	people, err := Read([]byte("Name      Notes       Email\nAnn Lee   owes dues   ann@example.org\n"))
	if err != nil || len(people) != 1 || people[0].Name != "Ann Lee" {
		t.Errorf("%v, %v", people, err)
	}
}

func TestARosterMayBringRatings(t *testing.T) {
	people, err := Read([]byte(
		"Name;Email;Rating\nAnn;ann@example.org;1.620\nBen;ben@example.org;\nCy;cy@example.org;1499,6\n"))
	if err != nil || people[0].Rating != 1620 || people[1].Rating != 0 || people[2].Rating != 1500 {
		t.Errorf("%v, %v", people, err)
	}
	if _, err := Read([]byte("Name,Email,Elo\nAnn,ann@example.org,strong\n")); err == nil ||
		!strings.Contains(err.Error(), "line 2") {
		t.Error(err)
	}
}

func TestANameInAnotherCodePageIsRefused(t *testing.T) {
	for name, page := range map[string]*charmap.Charmap{
		"Νίκος Δήμος": charmap.Windows1253, "Иван": charmap.Windows1251, "Łukasz": charmap.Windows1250,
		"Päivi Jääskeläinen": charmap.Windows1252, "João Gonçalves": charmap.Windows1252,
	} {
		data, _ := page.NewEncoder().String("Name;Email\r\n" + name + ";m@example.org\r\n")
		people, err := Read([]byte(data))
		if western := page == charmap.Windows1252; western && (err != nil || people[0].Name != name) ||
			!western && (err == nil || !strings.Contains(err.Error(), "CSV UTF-8")) {
			t.Errorf("%s gives %v, %v", name, people, err)
		}
	}
}
