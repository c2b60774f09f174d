package answer

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"example.com/hoptable/bfs"
)

// A Limit is the longest distance that a question is about.
type Limit struct {
	Distance bfs.Distance
	Number   string // in the units of the first measure, as output shows it
}

// IsInf reports whether the limit is none at all.
func (l Limit) IsInf() bool { return l.Number == "+Inf" }

// ParseLimit reads a number of the first measure. Where that is seconds, it also reads a time
// such as 15m or 1h30m, and where it is metres, a length such as 800m or 2km.
func ParseLimit(space *bfs.Space, text string) (Limit, error) {
	const floatDigits = 15 // a longer limit keeps its own spelling
	measure := space.Measure()
	text = strings.TrimSpace(text)
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		value, err = parseUnits(measure.Name, strings.ToLower(strings.ReplaceAll(text, " ", "")))
	}
	if err == nil && (value < 0 || math.IsNaN(value)) {
		err = errLimit
	}
	if len(text) <= floatDigits || !json.Valid([]byte(text)) {
		text = strconv.FormatFloat(value, 'f', -1, 64)
	}
	return Limit{measure.Within(text), text}, err
}

// ErrNotShortest is the error for a length where limits are times.
var ErrNotShortest = errors.New("limits go by seconds here: for a length, build a table of the shortest routes")

var errLimit = errors.New("want a distance of 0 or more, such as 3 or 12.5")

// leastBareMetres is the number from which m stands for metres, and below which for minutes. So the text
// of a limit has one meaning, whichever table is asked.
const leastBareMetres = 100

// metresIn has the units of length.
var metresIn = map[string]float64{"m": 1, "metres": 1, "meters": 1, "km": 1000}

func parseUnits(measure, text string) (float64, error) {
	digits := strings.TrimRightFunc(text, unicode.IsLetter)
	number, notNumber := strconv.ParseFloat(digits, 64)
	metres := metresIn[text[len(digits):]]
	duration, notTime := time.ParseDuration(strings.Replace(text, "min", "m", 1))
	isLength := notNumber == nil && metres > 0
	isBareM := isLength && text[len(digits):] == "m"
	switch {
	case measure == "seconds" && isBareM && number >= leastBareMetres:
		return 0, fmt.Errorf("write %smin if that is minutes; %w", digits, ErrNotShortest)
	case measure == "metres" && isBareM && number < leastBareMetres:
		return 0, fmt.Errorf("limits go by metres here, and that looks like minutes: for metres, write %s", digits)
	case measure == "seconds" && notTime == nil:
		return duration.Seconds(), nil
	case measure == "seconds" && isLength:
		return 0, ErrNotShortest
	case measure == "seconds":
		return 0, errors.New("want seconds, or a time such as 15m or 1h")
	case measure == "metres" && isLength:
		return math.Round(number*metres*1e6) / 1e6, nil
	case measure == "metres":
		return 0, errors.New("limits go by metres here: want a length such as 800 or 2km")
	}
	return 0, errLimit
}
