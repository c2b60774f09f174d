package records

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/mikelolasagasti/xz"
	"github.com/pierrec/lz4/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	magicSize = 10        // bytes that tell a compression
	maxBlank  = 256       // bytes of blank space that may stand before a format's first mark
	maxWindow = 256 << 20 // bytes of dictionary, which a file can claim however small it is
)

// ErrBinaryTable is the cause of the error for a table of distances that is given as text.
var ErrBinaryTable = errors.New("this is a binary table, not text")

// A BinaryError is the cause of the error for a file of a known format that is not text.
type BinaryError struct {
	Format string // as in "a GeoPackage"
	OfMaps bool   // it holds shapes, and so is no mere table
	advice string
}

func (e *BinaryError) Error() string { return "this is " + e.Format + ", not text: " + e.advice }

// binaries are the formats in which people keep tables, by their first bytes.
var binaries = []struct {
	magic string
	err   error
}{
	{"PK\x03\x04", &BinaryError{"a zip archive or a workbook (xlsx)", false, "unpack it, or save it as CSV"}},
	{"\xd0\xcf\x11\xe0", &BinaryError{"a binary workbook", false, "save it as CSV"}},
	{"SQLite for", &BinaryError{"a GeoPackage or another SQLite database", true, "save it as CSV"}},
	{"\x00\x00\x27\x0a", &BinaryError{"a Shapefile", true, "save it as CSV"}},
	{"\x03", &BinaryError{"a dBASE table, such as a Shapefile has", false, "save it as CSV"}},
	{"fgb\x03", &BinaryError{"a FlatGeobuf file", true, "save it as CSV"}},
	{"PAR1\x15", &BinaryError{"a Parquet file", false, "save it as CSV"}},
	{"X*M\x18", ErrBinaryTable},
}

// decode returns the UTF-8 text of the input, which may be compressed.
func (s *Scanner) decode() (io.Reader, error) {
	plain, err := Decompress(s.source)
	if err != nil {
		return nil, err
	}
	head, text, err := peekMagic(plain)
	if err != nil {
		return nil, err
	}
	for _, binary := range binaries {
		if strings.HasPrefix(head, binary.magic) {
			return nil, binary.err
		}
	}
	e := s.Encoding
	if s.AlwaysUTF8 != nil && s.AlwaysUTF8(head) {
		e = Encoding{}
	}
	if e.IsUTF8() && (head == "" || head[0] < utf8.RuneSelf) {
		// No byte-order mark begins in ASCII, and x/text hands on 4 KiB at a time,
		// which would cut the batches of a bulk query short.
		return text, nil
	}
	return transform.NewReader(text, unicode.BOMOverride(e.decoder())), nil
}

// IsCompressed reports whether [Decompress] would unpack some bytes.
func IsCompressed(content []byte) bool {
	return decompressor(string(content[:min(len(content), magicSize)])) != nil
}

// Decompress returns the content of r, which may be gzip, zstd, xz, bzip2, lz4
// or not compressed at all. Reading an archive that ends early gives an error.
// Close does not close r. No goroutine is started, so a result that is dropped
// without Close leaks nothing.
func Decompress(r io.Reader) (io.ReadCloser, error) {
	head, r, err := peekMagic(r)
	if unpack := decompressor(head); err == nil && unpack != nil {
		r, err = unpack(r)
	}
	if err != nil {
		return nil, explain(err)
	}
	return io.NopCloser(explainer{r}), nil
}

// decompressor returns that of a stream with these first bytes, or nil.
func decompressor(head string) func(io.Reader) (io.Reader, error) {
	switch {
	case strings.HasPrefix(head, "\x1f\x8b"):
		return func(r io.Reader) (io.Reader, error) { return gzip.NewReader(r) }
	case strings.HasPrefix(head, "\x28\xb5\x2f\xfd"), strings.HasPrefix(head, "P*M\x18"): // pzstd writes the second
		return func(r io.Reader) (io.Reader, error) {
			return zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
		}
	case strings.HasPrefix(head, "\xfd7zXZ"):
		return func(r io.Reader) (io.Reader, error) { return xz.NewReader(r, maxWindow) }
	case strings.HasPrefix(head, "\x04\x22\x4d\x18"):
		return func(r io.Reader) (io.Reader, error) { return lz4.NewReader(r), nil }
	case isBzip2(head):
		return func(r io.Reader) (io.Reader, error) { return bzip2.NewReader(r), nil }
	}
	return nil
}

// isBzip2 looks past "BZh", with which text can begin too, for the level and
// the mark of either a block or the end.
func isBzip2(head string) bool {
	return len(head) == magicSize && head[:3] == "BZh" && '1' <= head[3] && head[3] <= '9' &&
		(head[4:] == "\x31\x41\x59\x26\x53\x59" || head[4:] == "\x17\x72\x45\x38\x50\x90")
}

// peekMagic returns the first bytes of r, and a reader of the whole. It looks past blank space, and
// then stops at the end of a line, since whoever sent "5 7\n" is waiting for the answer.
func peekMagic(r io.Reader) (string, io.Reader, error) {
	b := bufio.NewReader(r)
	for n := 1; ; n++ {
		head, err := b.Peek(n)
		if errors.Is(err, io.EOF) { // a terminal would wait again if asked again
			return string(head), bytes.NewReader(head), nil
		}
		filled := bytes.TrimLeft(head, " \t\r\n")
		if err != nil || len(filled) == magicSize || n == maxBlank || bytes.ContainsAny(filled, "\r\n") {
			return string(head), b, err
		}
	}
}

// An explainer puts the errors of a decompressor into a user's words.
type explainer struct{ io.Reader }

func (e explainer) Read(p []byte) (int, error) {
	n, err := e.Reader.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, explain(err) // what bzip2 makes of a cut block is nonsense
	}
	return n, err
}

func explain(err error) error {
	switch {
	case errors.Is(err, xz.ErrBuf):
		return io.ErrUnexpectedEOF
	case errors.Is(err, xz.ErrMemlimit),
		errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return fmt.Errorf("the archive asks for a dictionary above the limit of %d MiB: unpack it first", maxWindow>>20)
	}
	return err
}
