package content

import (
	"strings"
	"testing"
	"time"
)

func TestDays(t *testing.T) {
	for want, forms := range map[string][]string{
		"2026-09-11": {"2026-09-11", "2026-9-11", "2026/09/11", "2026.09.11", "2026‑09‑11", "2026-09-11T23:30:00-08:00", "2026-09-11 08:00", "11 septembre 2026",
			"vendredi 11 Septembre 2026 à 9h30", "11\u00a0sept. 2026", "September 11, 2026", "Fri, 11 Sep 2026 10:00:00 GMT", "Sept 11th 2026", "11-Sep-2026"},
		"2026-12-25": {"25/12/2026", "12/25/2026", "25.12.2026", "25 décembre 2026"},
		"2026-08-01": {"1er août 2026", "1 aout 2026"},
		"2026-03-03": {"03/03/2026"},
		"2028-02-29": {"2028-02-29"},
		"ambiguous":  {"11/09/2026", "1.2.2026"},
		"not a":      {"2026-02-29", "2026-13-01", "31/04/2026", "11/09/26", "2026", "2026-09", "septembre 2026", "11 jui 2026", "46276", "demain", "0001-01-01"},
	} {
		for _, written := range forms {
			day, problem := parseDay(written)
			got := day.Format(time.DateOnly)
			if problem != nil {
				got = strings.TrimPrefix(problem.message, `"`+written+`" is `)
			}
			if !strings.HasPrefix(got, want) {
				t.Errorf("%q: got %s, want %s", written, got, want)
			}
		}
	}
}

func TestDurations(t *testing.T) {
	for want, forms := range map[Duration][]string{
		{35, 35}:   {"35", "35 min", "35\u00a0minutes", "~35mn", "environ 35 min", "PT35M"},
		{30, 40}:   {"30–40 min", "30-40", "30 à 40 minutes", "30 min to 40 min"},
		{105, 105}: {"1h45", "1 h 45 min", "1 hour 45 minutes", "1,75 h"},
		{60, 120}:  {"1–2 h", "1h - 2h"},
		{45, 60}:   {"45–1h"},
		{}:         {"0", "-5", "40-30", "1.5", "1:30", "1 30", "long", "2 jours", "min"},
	} {
		for _, written := range forms {
			if got, ok := parseDuration(written); got != want || ok != (want != Duration{}) {
				t.Errorf("%q: got %v, %t; want %v", written, got, ok, want)
			}
		}
	}
}

func TestSlugify(t *testing.T) {
	for name, want := range map[string]string{
		"Créer l'État": "creer-l-etat", "Cre\u0301er": "creer", "Œuvre": "oeuvre", "for_each": "for_each", "v1.2": "v1.2",
		" a -- b ": "a-b", "状態": "状態", "..": "", "../a": "a", "?#": "",
	} {
		if got := Slugify(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
