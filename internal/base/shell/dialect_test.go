package shell

import "testing"

func TestCmdGetsEachValueAsOneTameWord(t *testing.T) {
	for template, want := range map[string]string{
		`blat -to $a -s "Re: $s" <$f`: `blat -to "%LDB_a%" -s "Re: %LDB_s%" <"%LDB_f%"`,
		`"C:\Bob's (x86)\" $m`:        `"C:\Bob's (x86)\" "%LDB_m%"`,
	} {
		if got := Cmd.Expand(template); got != want {
			t.Errorf("%s becomes %s", template, got)
		}
	}
	if got := Cmd.Value(`Zoë"&del %X%|!y!^<>\＂ʺ$`); got != "Zoë  del  X   y        " {
		t.Errorf("%q is left", got)
	}
}
