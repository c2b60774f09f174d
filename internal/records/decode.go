package records

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

// sniffSize is the length of the shortest pair, "5 7\n". Waiting for more would
// stall someone who types one and expects an answer.
const sniffSize = 4

// maxWindow admits the output of zstd --long and refuses more.
const maxWindow = 128 << 20

// strangers are files that people pass by mistake.
var strangers = []struct{ magic, reason string }{
	{"PK\x03\x04", "this is a zip archive or a workbook, not text: unpack it, or save it as CSV"},
	{"\xd0\xcf\x11\xe0", "this is a binary workbook, not text: save it as CSV"},
	{"\xfd7zX", "this is a binary xz file: unpack it, or use gzip or zstd"},
	{"BZh9", "this is a binary bzip2 file: unpack it, or use gzip or zstd"},
	{"X*M\x18", "this is a binary table, not text: a table is given with -t"},
}

// decode returns the UTF-8 text of a stream that may be compressed, or UTF-16.
func decode(r io.Reader) (io.Reader, error) {
	r, head, err := sniff(r)
	if err != nil {
		return nil, err
	}
	for _, s := range strangers {
		if string(head) == s.magic {
			return nil, errors.New(s.reason)
		}
	}
	switch {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		r, err = gzip.NewReader(r)
	case string(head) == "\x28\xb5\x2f\xfd" || string(head) == "\x50\x2a\x4d\x18": // the second is pzstd's
		r, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	default:
		return fromUTF16(r, head), nil
	}
	if err != nil {
		return nil, err
	}
	if r, head, err = sniff(r); err != nil {
		return nil, err
	}
	return fromUTF16(r, head), nil
}

func sniff(r io.Reader) (io.Reader, []byte, error) {
	b := bufio.NewReader(r)
	head, err := b.Peek(sniffSize)
	if errors.Is(err, io.EOF) {
		return bytes.NewReader(head), head, nil // a terminal would wait again if asked again
	}
	return b, head, err
}

// fromUTF16 knows UTF-16 by its byte-order mark or, without one, by the zero
// bytes of two ASCII characters.
func fromUTF16(r io.Reader, head []byte) io.Reader {
	ascii := func(at int) bool {
		return len(head) == sniffSize && head[at] != 0 && head[at+2] != 0 && head[1-at] == 0 && head[3-at] == 0
	}
	switch {
	case bytes.HasPrefix(head, []byte("\xff\xfe")) || ascii(0):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Reader(r)
	case bytes.HasPrefix(head, []byte("\xfe\xff")) || ascii(1):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder().Reader(r)
	}
	return r
}
