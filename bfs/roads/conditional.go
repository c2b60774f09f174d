package roads

import (
	"iter"
	"slices"
	"strings"
	"time"

	"example.com/hoptable/bfs/roads/internal/hours"
	"example.com/hoptable/internal/records"
)

// This file reads the tags of https://wiki.openstreetmap.org/wiki/Conditional_restrictions,
// such as hgv:conditional=no @ (22:00-06:00 AND weight>7.5); yes @ delivery.

const conditionalSuffix = ":conditional"

// A verdict says whether a condition holds. That of several together is the lowest.
type verdict uint8

const (
	fails verdict = iota
	notUnderstood
	unsettled      // no clock settles it, as with the weather and holidays
	needsClock     // and the build has none
	holdsForLocals // at the beginning or the end of a trip
	holds
)

// A reading is an element's tags with the values of the conditional ones that hold, under their plain keys.
type reading struct {
	forAll    tags
	forLocals tags // nil unless local traffic has exceptions
}

// settle returns the reading at the time of the build, and counts the conditions in the report.
func (t *traveller) settle(e *element) reading {
	r := reading{forAll: e.tags, forLocals: e.tags}
	excepted := false
	for tag, c := range t.conditionals(e.tags) { // the last that holds wins
		switch key := plainKey(tag); t.tallied(e, tag, c) {
		case holds:
			r.forAll, r.forLocals = r.forAll.with(key, c.value), r.forLocals.with(key, c.value)
		case holdsForLocals:
			r.forLocals, excepted = r.forLocals.with(key, c.value), true
		}
	}
	if !excepted {
		r.forLocals = nil
	}
	return r
}

// isOutOfOpeningHours reports whether a way or a barrier has opening_hours that leave out the time of the build.
func (t *traveller) isOutOfOpeningHours(e *element) bool {
	schedule := e.tags.get("opening_hours")
	if schedule == "" || e.tags.first("amenity", "shop") != "" { // the hours of a market do not close its square
		return false
	}
	return t.tallied(e, tag{"opening_hours", schedule}, clause{"yes", schedule}) == fails && !t.at.IsZero()
}

// atOtherTimes returns the forms that some tags take in the course of time: first that when no
// condition on the time holds, and then one for each such condition. It has none if the build has no clock.
func (t *traveller) atOtherTimes(ts tags) (forms []tags) {
	if t.at.IsZero() {
		return nil
	}
	untimed := ts
	var timed tags
	for conditional, c := range t.conditionals(ts) {
		switch t.judge(c.condition, time.Time{}) {
		case holds, holdsForLocals:
			untimed = untimed.with(plainKey(conditional), c.value)
		case needsClock:
			timed = append(timed, tag{plainKey(conditional), c.value})
		}
	}
	if timed == nil {
		return nil
	}
	forms = append(forms, untimed)
	for _, tag := range timed {
		forms = append(forms, untimed.with(tag.key, tag.value))
	}
	return forms
}

// conditionals returns each clause of the conditional tags that matter to the traveller.
func (t *traveller) conditionals(ts tags) iter.Seq2[tag, clause] {
	return func(yield func(tag, clause) bool) {
		for _, tag := range ts {
			if !strings.HasSuffix(tag.key, conditionalSuffix) || !t.reads[plainKey(tag)] {
				continue
			}
			for _, c := range clauses(tag.value) {
				if !yield(tag, c) {
					return
				}
			}
		}
	}
}

func plainKey(conditional tag) string { return strings.TrimSuffix(conditional.key, conditionalSuffix) }

// tallied returns the verdict on a clause of a tag, and counts it in the report.
func (t *traveller) tallied(e *element, tag tag, c clause) verdict {
	v := t.judge(c.condition, t.at)
	if c.value == "" {
		v = notUnderstood
	}
	switch v {
	case notUnderstood:
		t.report.UnreadableConditions.add(e, tag)
	case unsettled:
		t.report.UnsettledConditions++
	case needsClock:
		t.report.TimedConditions++
	default:
		t.report.AppliedConditions++
	}
	return v
}

// A clause is a value and when it holds.
type clause struct{ value, condition string }

// clauses splits a conditional tag's value. Semicolons separate its clauses, but also the
// parts of a value or of a condition, whose brackets mappers often leave out.
func clauses(text string) (all []clause) {
	parts := strings.Split(text, "@")
	value := parts[0]
	for i, condition := range parts[1:] {
		next := ""
		if i+2 < len(parts) {
			condition, next = cutCondition(condition)
		}
		c := clause{strings.TrimSpace(value), strings.Trim(condition, " ;")}
		if last := len(all) - 1; last >= 0 && all[last].condition == c.condition {
			all[last].value += ";" + c.value // one sign that admits several kinds of traffic
		} else {
			all = append(all, c)
		}
		value = next
	}
	if all == nil {
		return []clause{{value: text}}
	}
	return all
}

// cutCondition splits the text between two @ into a condition and the next clause's value.
func cutCondition(text string) (condition, value string) {
	end := strings.LastIndexAny(text, ";,")
	if closing := strings.LastIndex(text, ")"); closing >= 0 {
		end = closing + strings.IndexAny(text[closing:], ";,")
		if end < closing {
			return text[:closing+1], text[closing+1:]
		}
	}
	if end < 0 {
		return text, ""
	}
	return text[:end], text[end+1:]
}

var (
	conjunction = records.Pattern(`(?i)\bAND\b|&&`)
	comparison  = records.Pattern(`^(?:max)?(height|width|length|weight|axle)(?:rating|load)?\s*(<=?|>=?|=)\s*(.+)$`)
)

// A question is whether a condition holds at a time, which is zero for a build without a clock.
type question struct {
	condition string
	at        time.Time
}

// judge returns the verdict on terms that are joined by AND.
func (t *traveller) judge(condition string, at time.Time) verdict {
	v, known := t.verdicts[question{condition, at}]
	if known {
		return v
	}
	v = holds
	plain := strings.NewReplacer("(", " ", ")", " ", "≤", "<=", "≥", ">=").Replace(condition)
	for _, term := range conjunction().Split(plain, -1) {
		v = min(v, t.judgeTerm(strings.TrimSpace(term), at))
	}
	t.verdicts[question{condition, at}] = v
	return v
}

func (t *traveller) judgeTerm(term string, at time.Time) verdict {
	if parts := comparison().FindStringSubmatch(strings.ToLower(term)); parts != nil {
		return t.judgeSize(parts[1], parts[2], parts[3])
	}
	schedule, err := hours.Parse(term)
	switch {
	case err != nil:
		return t.judgeWords(term)
	case !schedule.OnOrdinaryDays():
		return unsettled
	case !at.IsZero():
		return verdictOf(schedule.Holds(at))
	case schedule.Always():
		return holds
	}
	return needsClock
}

func (t *traveller) judgeSize(name, operator, text string) verdict {
	d, _ := parseDimension(name)
	bound, ok := d.bound(text)
	switch amount := t.size[d]; {
	case !ok:
		return notUnderstood
	case amount == 0: // the traveller has no vehicle
		return fails
	case amount < bound:
		return verdictOf(operator[0] == '<')
	case amount > bound:
		return verdictOf(operator[0] == '>')
	}
	return verdictOf(strings.HasSuffix(operator, "="))
}

// circumstances are words that neither a clock nor a profile settles. They do not hold.
var circumstances = []string{
	"wet", "dry", "rain", "snow", "ice", "fog", "flood", "flooding", "winter", "summer", "high_tide", "low_tide",
	"disabled", "doctor", "permit_holder", "hazmat", "trailer", "caravan", "flashing",
}

// judgeWords judges a list of purposes, kinds of vehicle or circumstances, of which one must hold.
func (t *traveller) judgeWords(list string) verdict {
	v := fails
	for word := range strings.SplitSeq(strings.ReplaceAll(list, ",", ";"), ";") {
		word = strings.ToLower(strings.TrimSpace(word))
		switch r := t.rights[tag{value: word}]; {
		case slices.Contains(t.modes, word), t.rights[tag{"access", word}] == allowed:
			return holds
		case r == local:
			v = holdsForLocals
		case slices.Contains(circumstances, word):
			v = max(v, unsettled)
		case r != forbidden:
			v = max(v, notUnderstood)
		}
	}
	return v
}

func verdictOf(truth bool) verdict {
	if truth {
		return holds
	}
	return fails
}
