// Package progress shows how far a long job is, on a terminal.
//
// It uses no progress bar library, because every command would pay for one at
// start-up: cheggaaa/pb and schollz/progressbar add a tenth to a fifth to that work.
package progress

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/term"
)

const redrawEvery = 100 * time.Millisecond

// A Line is one line of a terminal, redrawn in place. Elsewhere it shows nothing.
type Line struct {
	w                     io.Writer // nil unless a terminal
	verb                  string
	start, updated, drawn time.Time
	done                  int
	width                 int // of what is on the screen
}

// IsTerminal reports whether w is a terminal.
func IsTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// New returns a line that begins with a verb, such as "building".
func New(w io.Writer, verb string) *Line {
	if !IsTerminal(w) {
		w = nil
	}
	return &Line{w: w, verb: verb, start: time.Now()}
}

// Update shows that done of total sources are done. A job may start counting
// again, as a build does that changes its layout; the rate then starts again too.
func (l *Line) Update(done, total int) {
	if l.w != nil {
		l.update(done, total, time.Now())
	}
}

func (l *Line) update(done, total int, now time.Time) {
	if done == 0 {
		l.start = now
	} else if done < l.done {
		l.start = l.updated
	}
	if l.done, l.updated = done, now; now.Sub(l.drawn) >= redrawEvery {
		l.drawn = now
		l.draw(l.verb + " " + describe(done, total, now.Sub(l.start)))
	}
}

func describe(done, total int, elapsed time.Duration) string {
	percent := int64(done) * 100 / int64(max(total, 1))
	text := fmt.Sprintf("%d%%: %s of %s sources", percent, humanize.Comma(int64(done)), humanize.Comma(int64(total)))
	if done == 0 {
		return text
	}
	rate := float64(done) / max(elapsed.Seconds(), 1e-6)
	left := time.Duration(float64(total-done) / rate * float64(time.Second))
	return fmt.Sprintf("%s, %s a second, %s left", text, humanize.Comma(int64(rate)), left.Round(time.Second))
}

// Clear removes the line.
func (l *Line) Clear() {
	if l.width > 0 {
		l.draw("")
	}
}

func (l *Line) draw(text string) {
	_, _ = fmt.Fprintf(l.w, "\r%-*s\r", l.width, text) // progress is not worth failing for
	l.width = len(text)
}
