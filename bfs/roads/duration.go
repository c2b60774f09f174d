package roads

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"example.com/hoptable/internal/records"
)

// crossingTime returns the seconds of a ferry's duration, or 0. It reports one that it cannot read.
func (t *traveller) crossingTime(e *element) float64 {
	const longest = 30 * 24 * 3600
	text := e.tags.get("duration")
	if text == "" {
		return 0
	}
	seconds := parseDuration(text)
	if seconds == 0 || seconds > longest {
		t.report.UnreadableDurations.add(e, tag{"duration", text})
		return 0
	}
	return seconds
}

// The forms of a duration, without spaces. Each captures its days, hours, minutes and seconds.
var (
	clockForm = records.Pattern(`^()(\d+):(\d+)(?::([\d.]+))?h?$`)
	isoForm   = records.Pattern(`^p(?:([\d.]+)d)?(?:t(?:([\d.]+)h)?(?:([\d.]+)m)?(?:([\d.]+)s)?)?$`)
	wordForm  = records.Pattern(`^(?:([\d.]+)(?:d|days?))?(?:([\d.]+)(?:h|hrs?|hours?))?` +
		`(?:([\d.]+)(?:m|mn|mins?|minutes?)?)??(?:([\d.]+)(?:s|secs?|seconds?))?$`)
)

// parseDuration reads mm, hh:mm, hh:mm:ss, ISO 8601's P1DT2H30M, and words such as 1 h 30 min.
// It returns the seconds, or 0 for anything else.
func parseDuration(text string) (seconds float64) {
	text = strings.NewReplacer(" ", "", ",", ".").Replace(strings.TrimSuffix(strings.ToLower(text), "."))
	for _, form := range []*regexp.Regexp{clockForm(), isoForm(), wordForm()} {
		if parts := form.FindStringSubmatch(text); parts != nil {
			return inSeconds(parts[1:])
		}
	}
	return 0
}

// inSeconds adds up days, hours, minutes and seconds, of which any may be empty.
func inSeconds(numbers []string) (seconds float64) {
	for i, unit := range []float64{24 * 3600, 3600, 60, 1} {
		n, err := strconv.ParseFloat(cmp.Or(numbers[i], "0"), 64)
		if err != nil {
			return 0
		}
		seconds += n * unit
	}
	return seconds
}
