package records

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/csv"
	"errors"
	"io"
	"math/big"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/klauspost/compress/zstd"
)

func readAll(r io.Reader) (lines []Line, err error) {
	s := NewScanner("in", r)
	for {
		line, err := s.Record()
		if errors.Is(err, io.EOF) {
			return lines, nil
		} else if err != nil {
			return lines, err
		}
		lines = append(lines, line)
	}
}

func gzipped(data []byte) []byte {
	var buf bytes.Buffer
	w := gzip.NewWriter(&buf)
	_, _ = w.Write(data)
	_ = w.Close()
	return buf.Bytes()
}

func inUTF16(text string, order binary.AppendByteOrder) (data []byte) {
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return data
}

func TestEncodingsAndEndings(t *testing.T) {
	const text = "5 17\r\n\r\n# note\rMalmö 😀\n,,\n\"\";\"\"\nlast"
	want := []Line{{1, "5 17"}, {4, "Malmö 😀"}, {7, "last"}}
	for name, data := range map[string][]byte{
		"plain":           []byte(text),
		"BOM":             []byte("\ufeff" + text),
		"UTF-16LE":        inUTF16("\ufeff"+text, binary.LittleEndian),
		"UTF-16BE":        inUTF16("\ufeff"+text, binary.BigEndian),
		"UTF-16, no mark": inUTF16(text, binary.LittleEndian),
		"gzip":            gzipped([]byte(text)),
		"gzip of UTF-16":  gzipped(inUTF16("\ufeff"+text, binary.LittleEndian)),
		"zstd":            zstd.EncodeTo(nil, []byte(text)),
	} {
		for _, r := range []io.Reader{bytes.NewReader(data), iotest.OneByteReader(bytes.NewReader(data))} {
			if got, err := readAll(r); err != nil || !slices.Equal(got, want) {
				t.Errorf("%s: %v, %v", name, got, err)
			}
		}
	}
}

func TestACutArchiveNeverGivesACutLine(t *testing.T) {
	text := []byte(strings.Repeat("12345 67890\n", 50))
	for _, data := range [][]byte{gzipped(text), zstd.EncodeTo(nil, text)} {
		for n := sniffSize; n < len(data); n++ {
			lines, err := readAll(bytes.NewReader(data[:n]))
			if e := (*Error)(nil); !errors.As(err, &e) || !e.Fatal || slices.ContainsFunc(lines, func(l Line) bool { return l.Text != "12345 67890" }) {
				t.Fatalf("cut at %d: %v, %v", n, lines, err)
			}
		}
	}
}

type endless byte

func (e endless) Read(b []byte) (int, error) {
	for i := range b {
		b[i] = byte(e)
	}
	return len(b), nil
}

func TestEndlessLinesAreRefused(t *testing.T) {
	for c, want := range map[endless]string{'7': "longer than the limit", 0: "binary"} {
		if _, err := readAll(c); err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 500 {
			t.Errorf("%q: %v", byte(c), err)
		}
	}
}

func TestInteger(t *testing.T) {
	for text, want := range map[string]int64{
		"5": 5, "+5": 5, "005": 5, "5.0": 5, "5.": 5, "5,00": 5, "−5": -5, "'5": 5, "0.000": 0, "1000.000": 1000,
		"1,000": 1000, "-1,234,567.00": -1234567, "1.000.000": 1e6, "1.000,0": 1000, "1_000": 1000, "1'000": 1000,
		"1\u202f000": 1000, "1e+05": 1e5, "1.234560000000000000e+05": 123456,
	} {
		if got, err := Integer(text, Space); got != want || err != nil {
			t.Errorf("%q is %d, %v; want %d", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"5.5": "fraction", "1.000": "thousands or a fraction", "1,000": "thousands or a fraction", "1,5": "fraction",
		"1,00,000": "not an integer", "l7": "not an integer", "0x10": "not an integer", "": "not an integer",
		"1.23E+05": "rounded", "1.25e+01": "fraction", "9223372036854775808": "too large", "1e+99": "too large",
	} {
		if _, err := Integer(text, Semicolon); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestAppendCell(t *testing.T) {
	for name, want := range map[string]string{
		"a b": "a b", "a,b": `"a,b"`, `a"b`: `"a""b"`, " a": `" a"`, "-5": "-5",
		"=1+1": "'=1+1", "@x": "'@x", "-x,y": `"'-x,y"`, " +a": "' +a",
	} {
		if got := string(AppendCell(nil, name)); got != want {
			t.Errorf("%q becomes %s, want %s", name, got, want)
		}
	}
}

func FuzzInteger(f *testing.F) {
	for _, seed := range []string{"5", "-1,000.0", "1e+05", "1.000", "1_000"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := Integer(text, Space)
		if err != nil || len(text) > 40 {
			return
		}
		// Whatever also reads as a plain decimal must have that value.
		if want, ok := new(big.Float).SetPrec(200).SetString(text); ok && want.Cmp(new(big.Float).SetInt64(got)) != 0 {
			t.Errorf("%q reads as %d", text, got)
		}
	})
}

func FuzzSplit(f *testing.F) {
	f.Add(`a "b`, " c,\td", uint8(3))
	f.Fuzz(func(t *testing.T, a, b string, which uint8) {
		d := Delimiters[int(which)%len(Delimiters)]
		_, _ = d.Split(a, nil)
		if b == "" || !utf8.ValidString(a+" "+b) || a == "" && d.IsSpace() || strings.ContainsAny(a+b, "\r\n") {
			return
		}
		line := string(AppendField(utf8.AppendRune(AppendField(nil, a, d), rune(d)), b, d))
		if got, err := d.Split(line, nil); err != nil || !slices.Equal(got, []string{a, b}) {
			t.Fatalf("%q splits into %q, %v", line, got, err)
		}
		if got, err := csv.NewReader(strings.NewReader(line)).Read(); d == Comma && (err != nil || !slices.Equal(got, []string{a, b})) {
			t.Fatalf("encoding/csv reads %q as %q, %v", line, got, err)
		}
	})
}

func FuzzScanner(f *testing.F) {
	f.Add([]byte("5 17\r\n\r#\n\ufeffx"))
	f.Add(gzipped(inUTF16("a\rb", binary.BigEndian)))
	f.Fuzz(func(t *testing.T, data []byte) {
		whole, err := readAll(bytes.NewReader(data))
		trickled, trickleErr := readAll(iotest.OneByteReader(bytes.NewReader(data)))
		if (err == nil) != (trickleErr == nil) || err == nil && !slices.Equal(whole, trickled) {
			t.Fatalf("at once: %v, %v; by the byte: %v, %v", whole, err, trickled, trickleErr)
		}
	})
}
