package hours

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/hoptable/internal/records"
)

// ErrSyntax is for a text that is no schedule, or that uses a rare part of the
// specification, such as sunset, Easter or the numbers of weeks.
var ErrSyntax = errors.New("these opening hours are not understood")

var (
	tokenForm = records.Pattern(`24/7|24 ?h|\d\d?[:.]\d\d(:\d\d)?|\d+|[a-z]+|\S`)
	isoDate   = records.Pattern(`\b(\d{4})-(\d\d)-(\d\d)\b`)
)

// Parse reads a schedule such as "Nov-Apr Mo-Fr 07:00-09:00,22:00-06:00; Dec 25 off".
func Parse(text string) (Schedule, error) {
	text = strings.NewReplacer("–", "-", "—", "-").Replace(strings.ToLower(text))
	text = isoDate().ReplaceAllStringFunc(text, func(iso string) string {
		if date, err := time.Parse(time.DateOnly, iso); err == nil {
			return strings.ToLower(date.Format("2006 Jan 2"))
		}
		return "?"
	})
	p := parser{tokens: tokenForm().FindAllString(strings.TrimRight(text, "; "), -1)}
	var s Schedule
	for adds := false; ; {
		r := p.rule()
		// To replace the hours of the very same days would make their rule pointless.
		r.adds = adds || slices.ContainsFunc(s, r.sameDays) || r.dates == nil && r.weekdays == nil
		s = append(s, r)
		if adds = p.take(","); !adds && !p.take(";") {
			break
		}
	}
	if p.failed || len(p.tokens) > 0 {
		return nil, ErrSyntax
	}
	return s, nil
}

func (r *rule) sameDays(other rule) bool {
	return slices.Equal(r.dates, other.dates) && slices.Equal(r.weekdays, other.weekdays)
}

// A parser descends recursively through tokens. After a fault it goes on with harmless values.
type parser struct {
	tokens []string
	failed bool
}

// peek returns a token that is still to be read, or "".
func (p *parser) peek(i int) string {
	if i < len(p.tokens) {
		return p.tokens[i]
	}
	return ""
}

func (p *parser) next() string {
	token := p.peek(0)
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return token
}

// take reads the next token if it is one of these.
func (p *parser) take(tokens ...string) bool {
	return slices.Contains(tokens, p.peek(0)) && p.next() != ""
}

func (p *parser) require(ok bool) { p.failed = p.failed || !ok }

// list reads items with commas between, for as long as a token begins one.
func (p *parser) list(begins func(token string) bool, item func()) {
	for begins(p.peek(0)) {
		item()
		if p.peek(0) != "," || !begins(p.peek(1)) {
			return
		}
		p.next()
	}
}

func (p *parser) rule() (r rule) {
	before := len(p.tokens)
	p.list(beginsDate, func() { r.dates = append(r.dates, p.dateRange()) })
	if r.dates != nil {
		p.take(":")
	}
	p.list(beginsWeekday, func() { r.weekdays = append(r.weekdays, p.weekdays()...) })
	if r.weekdays != nil {
		p.take(":")
	}
	if !p.take("24/7", "24h", "24 h") {
		p.list(beginsTime, func() { r.spans = append(r.spans, p.span()) })
	}
	p.require(len(p.tokens) < before)
	if r.off = p.take("off", "closed"); !r.off {
		p.take("open")
	}
	return r
}

// number returns the value of a token of digits, or -1.
func number(token string) int {
	n, err := strconv.Atoi(token)
	if err != nil {
		return -1
	}
	return n
}

func isYear(token string) bool { return len(token) == 4 && number(token) >= 1900 }

// monthOf returns a month's number, or 0.
func monthOf(token string) int {
	for month := time.January; month <= time.December; month++ {
		if len(token) >= 3 && strings.HasPrefix(strings.ToLower(month.String()), token) {
			return int(month)
		}
	}
	return 0
}

func beginsDate(token string) bool { return isYear(token) || monthOf(token) > 0 }

// A date has 0 for the parts that were left out.
type date struct{ year, month, day int }

func (p *parser) date() (d date) {
	if isYear(p.peek(0)) {
		d.year = number(p.next())
	}
	if d.month = monthOf(p.peek(0)); d.month > 0 {
		p.next()
		if number(p.peek(0)) >= 0 {
			d.day = p.dayOfMonth()
		}
	}
	return d
}

func (p *parser) dayOfMonth() int {
	day := number(p.next())
	p.require(day >= 1 && day <= 31)
	return day
}

// dateRange reads one such as 2027, Nov-Apr, Dec 24-26 or 2026 Oct 1-2027 Mar 31.
func (p *parser) dateRange() dateRange {
	first := p.date()
	last := first
	switch {
	case !p.take("-"):
	case beginsDate(p.peek(0)):
		last = p.date()
	default:
		last.day = p.dayOfMonth()
		p.require(first.day > 0 && first.day <= last.day)
	}
	start := dateNumber(0, cmp.Or(first.month, 1), cmp.Or(first.day, 1))
	end := dateNumber(0, cmp.Or(last.month, 12), cmp.Or(last.day, 31))
	if first.year == 0 {
		p.require(last.year == 0)
		return dateRange{start, end}
	}
	if last.year == 0 {
		last.year = first.year
		if end < start {
			last.year++
		}
	}
	d := dateRange{dateNumber(first.year, 0, 0) + start, dateNumber(last.year, 0, 0) + end}
	p.require(d.first <= d.last)
	return d
}

func weekdayOf(token string) (day time.Weekday, ok bool) {
	for day = time.Sunday; day <= time.Saturday; day++ {
		if len(token) >= 2 && strings.HasPrefix(strings.ToLower(day.String()), token) {
			return day, true
		}
	}
	return holiday, token == "ph" || token == "sh" // public and school holidays
}

func beginsWeekday(token string) bool {
	_, ok := weekdayOf(token)
	return ok
}

// weekdays reads Mo, Fr-Mo, PH or Su[1,-1].
func (p *parser) weekdays() []weekday {
	first, _ := weekdayOf(p.next())
	if p.take("[") {
		return p.nthWeekdays(first)
	}
	days := []weekday{{day: first}}
	if p.take("-") {
		last, _ := weekdayOf(p.next())
		p.require(first != holiday && last != holiday)
		for day := first; day != last && !p.failed; {
			day = (day + 1) % 7
			days = append(days, weekday{day: day})
		}
	}
	return days
}

func (p *parser) nthWeekdays(day time.Weekday) (days []weekday) {
	for more := true; more; more = p.take(",") {
		fromEnd := p.take("-")
		nth := number(p.next())
		p.require(nth >= 1 && nth <= 5)
		if fromEnd {
			nth = -nth
		}
		days = append(days, weekday{day, nth})
	}
	p.require(p.take("]"))
	return days
}

// minuteOf reads 7, 07:30, 7.30 or 07:30:00. Hours run up to 48, for the next day.
func minuteOf(token string) (minute int, ok bool) {
	parts := strings.Split(strings.Replace(token, ".", ":", 1), ":")
	hour := number(parts[0])
	if len(parts) > 1 {
		minute = number(parts[1])
	}
	return hour*60 + minute, hour >= 0 && hour <= 48 && minute >= 0 && minute < 60
}

func beginsTime(token string) bool {
	_, ok := minuteOf(token)
	return ok
}

func (p *parser) span() span {
	start, _ := minuteOf(p.next())
	p.require(start <= minutesInDay && p.take("-"))
	end, ok := minuteOf(p.next())
	p.require(ok)
	start %= minutesInDay
	if end <= start {
		end += minutesInDay
	}
	if end%minutesInDay == minutesInDay-1 { // 23:59 is how some write midnight
		end++
	}
	return span{start, end}
}
