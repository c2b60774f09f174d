package records

import (
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// An Encoding is that of an input without a byte-order mark. The zero value is UTF-8.
type Encoding struct{ other encoding.Encoding }

// ParseEncoding takes the names that web browsers know. An empty name is UTF-8.
func ParseEncoding(name string) (Encoding, error) {
	switch e, err := htmlindex.Get(name); {
	case name == "", e == unicode.UTF8: // its decoder would hide the bytes that are not UTF-8
		return Encoding{}, nil
	case err != nil, e == encoding.Replacement:
		return Encoding{}, fmt.Errorf("%s is not a known encoding, such as windows-1252 or shift_jis", Quote(name))
	default:
		return Encoding{e}, nil
	}
}

// IsUTF8 reports whether the encoding is that.
func (e Encoding) IsUTF8() bool { return e.other == nil }

func (e Encoding) decoder() transform.Transformer {
	if e.IsUTF8() {
		return transform.Nop
	}
	return e.other.NewDecoder()
}

// CheckText refuses text of the input that is not UTF-8, since no output could keep it.
func (s *Scanner) CheckText(line Line, text string) error {
	if utf8.ValidString(text) {
		return nil
	}
	return s.NotText(line, text)
}

// NotText returns the error for text that is not UTF-8.
func (s *Scanner) NotText(line Line, text string) *Error {
	return s.Errorf(line, "%s is not UTF-8: save the file as UTF-8, or name its encoding, as in %v",
		Quote(text), OptEncoding.With("windows-1252"))
}
