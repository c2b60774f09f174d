package records

import (
	"fmt"
	"slices"
	"strings"
)

// An Option is a choice that is open to whoever asked for the input to be read.
// Messages take options as arguments, and leave their spelling to [Scanner.Spell]:
// what is a field to a Go program is a flag to the user of a command.
type Option struct {
	Name  string
	Value string // empty if the message has no one value in mind
}

// The options that this package's messages speak of.
var (
	OptEncoding = Option{Name: "Encoding"}
	OptColumns  = Option{Name: "Columns"}
	OptNoHeader = Option{Name: "Header", Value: "No"}
)

// With returns the option with a value.
func (o Option) With(value string) Option { return Option{o.Name, value} }

func (o Option) String() string { return strings.TrimSpace(o.Name + " " + o.Value) }

// Sprintf formats a message, and also returns the options that it names. An
// [*Error] among the arguments stands for its reason, and brings its options.
func (s *Scanner) Sprintf(format string, args ...any) (message string, named []Option) {
	spelled := slices.Clone(args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Option:
			spelled[i] = s.Spell(arg)
			named = append(named, arg)
		case *Error:
			spelled[i] = arg.Reason
			named = append(named, arg.Options...)
		}
	}
	return fmt.Sprintf(format, spelled...), named
}
