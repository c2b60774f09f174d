package records

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/shenwei356/xopen"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// magicSize is how many bytes xopen waits for.
const magicSize = 6

// strangers are files that people pass by mistake.
var strangers = []struct{ magic, reason string }{
	{"PK\x03\x04", "this is a zip archive or a workbook, not text: unpack it, or save it as CSV"},
	{"\xd0\xcf\x11\xe0", "this is a binary workbook, not text: save it as CSV"},
	{"X*M\x18", "this is a binary table, not text: a table is given with -t"},
}

// decode returns the UTF-8 text of a stream that may be compressed, or UTF-16.
func decode(r io.Reader) (io.Reader, error) {
	b, err := decompress(bufio.NewReader(r))
	if err != nil {
		return nil, err
	}
	// No byte-order mark begins in ASCII, and x/text hands on 4 KiB at a time,
	// which would cut the batches of a bulk query short.
	if first, _ := b.Peek(1); len(first) > 0 && first[0] < utf8.RuneSelf {
		return b, nil
	}
	return transform.NewReader(b, unicode.BOMOverride(transform.Nop)), nil
}

func decompress(b *bufio.Reader) (*bufio.Reader, error) {
	for n := 1; n <= magicSize; n++ {
		switch head, err := b.Peek(n); {
		case errors.Is(err, io.EOF):
			return bufio.NewReader(bytes.NewReader(head)), nil // a terminal would wait again if asked again
		case err != nil:
			return nil, err
		case lineEnd(head) >= 0 && utf8.Valid(head):
			return b, nil // whoever sent "5 7\n" is waiting for the answer
		}
	}
	magic, _ := b.Peek(magicSize)
	head := string(magic)
	for _, s := range strangers {
		if strings.HasPrefix(head, s.magic) {
			return nil, errors.New(s.reason)
		}
	}
	if strings.HasPrefix(head, "P*M\x18") {
		_, _ = b.Discard(12) // pzstd puts a skippable frame before the one that xopen knows
	}
	empty := endsEmpty(b, head)
	r, err := xopen.Buf(b)
	switch {
	case err == nil:
		return r.Reader, nil
	case !errors.Is(err, xopen.ErrNoContent):
		return nil, err
	case empty:
		return nil, io.EOF
	default:
		return nil, io.ErrUnexpectedEOF
	}
}

// endsEmpty reports whether b is short, and ends as gzip or zstd of nothing does.
// xopen has one error for that and for damage, which must not pass for no input.
func endsEmpty(b *bufio.Reader, head string) bool {
	const gzip, zstd, noSum = "\x1f\x8b", "\x28\xb5", "\x00\x00\x00\x00\x00\x00\x00\x00"
	for _, e := range [][2]string{{gzip, "\x03\x00" + noSum}, {gzip, "\xff\xff" + noSum}, {zstd, "\x01\x00\x00\x99\xe9\xd8\x51"}, {zstd, "\x20\x00\x01\x00\x00"}} {
		if strings.HasPrefix(head, e[0]) {
			if all, err := b.Peek(512); errors.Is(err, io.EOF) && bytes.HasSuffix(all, []byte(e[1])) {
				return true
			}
		}
	}
	return false
}
