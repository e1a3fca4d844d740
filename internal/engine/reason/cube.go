package reason

import (
	"ldb/internal/base/lang"
	"ldb/internal/engine/bot"
	"ldb/internal/game/match"
)

// OfAnswer tells why a double should be taken or passed.
func OfAnswer(s *match.State, v bot.CubeVerdict) Why {
	if s.Beavered() { // the doubler is the one to answer
		return Why{lang.Of("why.beavered", percent("wins", v.Chances.Win()))}
	}
	wins := percent("wins", 1-v.Chances.Win())
	if v.ShouldBeaver() {
		return Why{lang.Of("why.beaver", wins)}
	}
	const noticed = 0.02
	needed, withoutGammons := bot.Cubeful(s).TakePoints(v)
	why := Why{lang.Of("why.take-point", wins, percent("needed", needed))}
	if won, _ := v.Chances.Gammons(); needed-withoutGammons > noticed {
		return append(why, lang.Of("why.take-gammons", percent("gammons", won), percent("needed", withoutGammons)))
	}
	return append(why, race(s)...)
}

// OfDouble tells why the player on roll should double, or should not.
func OfDouble(e *bot.Engine, s *match.State, v bot.CubeVerdict) Why {
	p, wins := bot.Cubeful(s), percent("wins", v.Chances.Win())
	won, _ := v.Chances.Gammons()
	switch {
	case !v.ShouldDouble() && v.NoDouble > 1:
		return Why{lang.Of("why.too-good", percent("gammons", won))}
	case v.ShouldDouble() && !v.ShouldTake():
		return Why{lang.Of("why.cash"), OfAnswer(s, v)[0]}
	case v.ShouldDouble() && p.FreeDouble():
		return Why{lang.Of("why.free")}
	}
	key := lang.Key("why.wait")
	if v.ShouldDouble() {
		key = "why.market"
	}
	why := Why{lang.Of(key, wins, lang.Number("losers", e.MarketLosers(p)))}
	if s.Length > 0 && s.Position.Contact() { // the score speaks through the take point
		return append(why, OfAnswer(s, v)[0])
	}
	return append(why, race(s)...)
}

func race(s *match.State) Why {
	if s.Position.Contact() {
		return nil
	}
	mine, theirs := s.Position.Mine.Pips(), s.Position.Theirs.Pips()
	return Why{lang.Of("why.race", lang.Number("mine", mine), lang.Number("theirs", theirs))}
}
