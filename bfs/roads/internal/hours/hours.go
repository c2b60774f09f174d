// Package hours reads the common part of OpenStreetMap's opening hours: years, months, dates,
// weekdays and times of day. See https://wiki.openstreetmap.org/wiki/Key:opening_hours/specification.
//
// No day is a holiday, since that takes a calendar of the place.
package hours

import (
	"slices"
	"time"
)

const minutesInDay = 24 * 60

// A Schedule is a set of times, in the local time of the place that it is about.
type Schedule []rule

// A rule gives some days their hours, or takes hours from them.
type rule struct {
	dates    []dateRange // none for every date
	weekdays []weekday   // none for every day
	spans    []span      // none for the whole day
	off      bool
	adds     bool // otherwise it replaces what earlier rules gave its days
}

// A dateRange has its first and last date, each written as the number YYYYMMDD. The year
// is 0 in a range that comes every year.
type dateRange struct{ first, last int }

// A weekday is one of the week, or a holiday.
type weekday struct {
	day time.Weekday
	nth int // of its month, from the end if it is negative, or 0 for every one
}

const holiday time.Weekday = -1

// A span is the minutes from start until just before end, which may lie in the next day.
type span struct{ start, end int }

// Holds reports whether the schedule has the date and the time of day that t shows.
func (s Schedule) Holds(t time.Time) bool {
	today := time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
	minute := t.Hour()*60 + t.Minute()
	if on, off := s.state(today, minute); on || off {
		return on
	}
	overnight, _ := s.state(today.AddDate(0, 0, -1), minute+minutesInDay)
	return overnight
}

// state reports whether a day's rules have one of its minutes, and whether they take it away.
func (s Schedule) state(day time.Time, minute int) (on, off bool) {
	for _, r := range s {
		if !r.selects(day) {
			continue
		}
		within := slices.ContainsFunc(r.spans, func(s span) bool { return s.start <= minute && minute < s.end })
		switch {
		case within, r.spans == nil && (r.off || minute < minutesInDay):
			on, off = !r.off, r.off
		case !r.adds && !r.off:
			on, off = false, false
		}
	}
	return on, off
}

func (r *rule) selects(day time.Time) bool {
	onDate := r.dates == nil || slices.ContainsFunc(r.dates, func(d dateRange) bool { return d.has(day) })
	onWeekday := r.weekdays == nil || slices.ContainsFunc(r.weekdays, func(w weekday) bool { return w.is(day) })
	return onDate && onWeekday
}

func dateNumber(year, month, day int) int { return year*10000 + month*100 + day }

func (d dateRange) yearly() bool { return d.first < dateNumber(1, 0, 0) }

func (d dateRange) has(day time.Time) bool {
	date := dateNumber(0, int(day.Month()), day.Day())
	if !d.yearly() {
		date += dateNumber(day.Year(), 0, 0)
	}
	if d.first > d.last { // over the new year
		return date >= d.first || date <= d.last
	}
	return date >= d.first && date <= d.last
}

func (w weekday) is(day time.Time) bool {
	if w.day != day.Weekday() {
		return false
	}
	daysInMonth := time.Date(day.Year(), day.Month()+1, 0, 0, 0, 0, 0, time.UTC).Day()
	fromStart, fromEnd := (day.Day()-1)/7+1, (daysInMonth-day.Day())/7+1
	return w.nth == 0 || w.nth == fromStart || w.nth == -fromEnd
}

// Always reports whether the schedule has every time, as 24/7 and Mo-Su 00:00-24:00 do.
func (s Schedule) Always() bool {
	changes := []int{0} // the minutes at which the answer can change
	for _, r := range s {
		if slices.ContainsFunc(r.dates, func(d dateRange) bool { return !d.yearly() }) {
			return false
		}
		for _, span := range r.spans {
			changes = append(changes, span.start%minutesInDay, span.end%minutesInDay)
		}
	}
	const cycle = 28 // the years after which dates fall on the same weekdays again
	for day := time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC); day.Year() < 2001+cycle; day = day.AddDate(0, 0, 1) {
		for _, minute := range changes {
			if !s.Holds(day.Add(time.Duration(minute) * time.Minute)) {
				return false
			}
		}
	}
	return true
}

// OnOrdinaryDays reports whether the schedule gives hours to a day that is no holiday.
func (s Schedule) OnOrdinaryDays() bool {
	ordinary := func(w weekday) bool { return w.day != holiday }
	return slices.ContainsFunc(s, func(r rule) bool {
		return !r.off && (r.weekdays == nil || slices.ContainsFunc(r.weekdays, ordinary))
	})
}
