package hours_test

import (
	"strings"
	"testing"
	"time"

	"example.com/hoptable/bfs/roads/internal/hours"
)

// In 2027, 1 March is a Monday. A time after - is not in the schedule.
func TestHolds(t *testing.T) {
	for text, times := range map[string]string{
		"24/7":                                 "03-01T00:00",
		"Mo-Fr 07:00-09:00":                    "03-01T07:00 03-05T08:59 -03-01T09:00 -03-01T06:59 -03-06T08:00",
		"Sa-Mo":                                "03-06T00:00 03-01T23:59 -03-02T00:00",
		"Mo,We 7-9,16.30-18":                   "03-03T16:30 -03-02T08:00 -03-03T16:29",
		"22:00-06:00":                          "03-01T22:00 03-01T05:59 -03-01T06:00",
		"Fr 22:00-06:00":                       "03-05T23:00 03-06T05:00 -03-05T05:00 -03-06T23:00",
		"Fr 22:00-30:00":                       "03-06T05:00 -03-06T06:00",
		"Fr 22:00-06:00; Sa off":               "03-05T23:00 -03-06T05:00",
		"Fr 22:00-06:00; Sa 10:00-12:00":       "03-06T05:00 03-06T11:00 -03-06T08:00",
		"19:00-00:00":                          "03-01T23:59 -03-01T00:00",
		"Mo-Fr 08:00-18:00; We 10:00-12:00":    "03-02T09:00 -03-03T09:00",
		"Mo-Fr 08:00-18:00, We 19:00-20:00":    "03-03T09:00 03-03T19:30",
		"Mo-Fr 08:00-09:00; Mo-Fr 16:00-18:00": "03-03T08:30 03-03T17:00",
		"08:00-18:00; We 12:00-13:00 off":      "03-03T11:00 03-02T12:30 -03-03T12:30",
		"Mo-Sa 07:30-09:00; PH off":            "03-01T08:00",
		"Su,PH":                                "03-07T12:00 -01-01T12:00",
		"Sa14:00-24:00;Su 24h;":                "03-06T14:00 03-07T03:00 -03-06T13:00",
		"Monday – Friday 10:30:00-12:30:00":    "03-01T10:30 -03-06T11:00",
		"Su[1,-1]":                             "03-07T12:00 03-28T12:00 -03-14T12:00",
		"Nov-Apr":                              "11-01T00:00 04-30T23:59 -05-01T00:00",
		"Oct 15-Mar 1: Sa,Su":                  "10-16T12:00 -10-10T12:00 -03-06T12:00",
		"Dec 24-26,Jan 01":                     "12-26T12:00 01-01T12:00 -12-27T12:00",
		"Mar 01 08:00-10:00":                   "03-01T09:00 -03-02T09:00",
		"2026 Dec 1 - 2027 Mar 2":              "03-02T23:00 -03-03T00:00 -12-05T00:00",
		"2026 Dec 1-Mar 2":                     "03-02T23:00 -03-03T00:00",
		"2027-03-02-2027-03-04":                "03-04T23:00 -03-01T23:00",
		"2026":                                 "-03-01T00:00",
	} {
		s, err := hours.Parse(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		}
		for word := range strings.FieldsSeq(times) {
			stamp, outside := strings.CutPrefix(word, "-")
			at, err := time.Parse("2006-01-02T15:04", "2027-"+stamp)
			if err != nil || s.Holds(at) == outside {
				t.Errorf("%s at %s: %t, %v", text, stamp, s.Holds(at), err)
			}
		}
	}
}

func TestAlways(t *testing.T) {
	for text, want := range map[string]bool{
		"24/7": true, "Mo-Su": true, "00:00-24:00": true, "0:00-23:59": true, "Jan-Dec": true, "06:00-18:00,18:00-06:00": true,
		"Mo-Sa": false, "00:00-23:00": false, "24/7; Dec 25 off": false, "2020-2090": false, "PH": false,
	} {
		if s, err := hours.Parse(text); err != nil || s.Always() != want {
			t.Errorf("%s: want %t, %v", text, want, err)
		}
	}
}

func TestWhatIsNotUnderstood(t *testing.T) {
	for _, text := range []string{
		"", "wet", "sunset-sunrise", "week 1-20", "easter", "Mo 17:00,19:00", "Mo-", "Mo-PH", "08:61-09:00", "25:00-26:00",
		"Jan 32", "Dec 26-24", "2028-2027", `Mo "if it rains"`, "Mo;;Tu", "Su[0]", "08:00+",
	} {
		if _, err := hours.Parse(text); err == nil {
			t.Errorf("%q is understood", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("2026 Nov 1-Apr 3,Jun Mo-Fr,Su[-1] 07:00-09:00,22-6; PH off", uint32(0))
	f.Add("Mo-Su 00:00-12:00, 12:00-24:00", uint32(1e9))
	f.Fuzz(func(t *testing.T, text string, seconds uint32) {
		s, err := hours.Parse(text)
		if at := time.Unix(int64(seconds), 0).UTC(); err == nil && !s.Holds(at) && s.Always() {
			t.Errorf("%q always holds, but not at %v", text, at)
		}
	})
}
