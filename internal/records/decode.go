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
	maxWindow = 256 << 20 // bytes of dictionary, which a file can claim however small it is
)

// ErrBinaryTable is the cause of the error for a table of distances that is given as text.
var ErrBinaryTable = errors.New("this is a binary table, not text")

// decode returns the UTF-8 text of a stream that may be compressed, or UTF-16.
func decode(r io.Reader) (io.Reader, error) {
	plain, err := Decompress(r)
	if err != nil {
		return nil, err
	}
	head, text, err := peekMagic(plain)
	switch {
	case err != nil:
		return nil, err
	case strings.HasPrefix(head, "PK\x03\x04"):
		return nil, errors.New("this is a zip archive or a workbook, not text: unpack it, or save it as CSV")
	case strings.HasPrefix(head, "\xd0\xcf\x11\xe0"):
		return nil, errors.New("this is a binary workbook, not text: save it as CSV")
	case strings.HasPrefix(head, "X*M\x18"):
		return nil, ErrBinaryTable
	case head == "" || head[0] < utf8.RuneSelf:
		// No byte-order mark begins in ASCII, and x/text hands on 4 KiB at a time,
		// which would cut the batches of a bulk query short.
		return text, nil
	}
	return transform.NewReader(text, unicode.BOMOverride(transform.Nop)), nil
}

// Decompress returns the content of r, which may be gzip, zstd, xz, bzip2, lz4
// or not compressed at all. Reading an archive that ends early gives an error.
// Close does not close r. No goroutine is started, so a result that is dropped
// without Close leaks nothing.
func Decompress(r io.Reader) (io.ReadCloser, error) {
	head, r, err := peekMagic(r)
	switch {
	case err != nil:
	case strings.HasPrefix(head, "\x1f\x8b"):
		r, err = gzip.NewReader(r)
	case strings.HasPrefix(head, "\x28\xb5\x2f\xfd"), strings.HasPrefix(head, "P*M\x18"): // pzstd writes the second
		r, err = zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	case strings.HasPrefix(head, "\xfd7zXZ"):
		r, err = xz.NewReader(r, maxWindow)
	case strings.HasPrefix(head, "\x04\x22\x4d\x18"):
		r = lz4.NewReader(r)
	case isBzip2(head):
		r = bzip2.NewReader(r)
	}
	if err != nil {
		return nil, explain(err)
	}
	return io.NopCloser(explainer{r}), nil
}

// isBzip2 looks past "BZh", with which text can begin too, for the level and
// the mark of either a block or the end.
func isBzip2(head string) bool {
	return len(head) == magicSize && head[:3] == "BZh" && '1' <= head[3] && head[3] <= '9' &&
		(head[4:] == "\x31\x41\x59\x26\x53\x59" || head[4:] == "\x17\x72\x45\x38\x50\x90")
}

// peekMagic returns the first bytes of r, and a reader of the whole. It stops at
// the end of a line, since whoever sent "5 7\n" is waiting for the answer.
func peekMagic(r io.Reader) (string, io.Reader, error) {
	b := bufio.NewReader(r)
	for n := 1; ; n++ {
		head, err := b.Peek(n)
		if errors.Is(err, io.EOF) { // a terminal would wait again if asked again
			return string(head), bytes.NewReader(head), nil
		}
		if err != nil || n == magicSize || bytes.ContainsAny(head, "\r\n") {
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
