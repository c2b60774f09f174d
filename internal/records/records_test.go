package records

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/csv"
	"encoding/hex"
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

// The text of TestEncodingsAndEndings, as liblzma and libbz2 pack it.
const (
	xzOfText    = "fd377a585a000004e6d6b4460200210116000000742fe5a3010027352031370d0a0d0a23206e6f74650d4d616c6dc3b620f09f98800a2c2c0a22223b22220a6c6173740074ccf48845b7cf3a00014028d4524ae51fb6f37d010000000004595a"
	bzip2OfText = "425a6839314159265359e922586b000009ddec801258042288000222078c00400000408100080040002000314000d0326414d4cf523d0d4699a1a102c030933d4ab2e8a6545409ed8776879782ae74ccc7c177245385090e922586b0"
)

func unhex(digits string) []byte {
	data, _ := hex.DecodeString(digits)
	return data
}

func TestEncodingsAndEndings(t *testing.T) {
	const text = "5 17\r\n\r\n# note\rMalmö 😀\n,,\n\"\";\"\"\nlast"
	want := []Line{{1, "5 17"}, {4, "Malmö 😀"}, {7, "last"}}
	for name, data := range map[string][]byte{
		"plain":          []byte(text),
		"BOM":            []byte("\ufeff" + text),
		"UTF-16LE":       inUTF16("\ufeff"+text, binary.LittleEndian),
		"UTF-16BE":       inUTF16("\ufeff"+text, binary.BigEndian),
		"gzip":           gzipped([]byte(text)),
		"gzip of UTF-16": gzipped(inUTF16("\ufeff"+text, binary.LittleEndian)),
		"zstd":           zstd.EncodeTo(nil, []byte(text)),
		"pzstd":          zstd.EncodeTo([]byte("P*M\x18\x04\x00\x00\x00\x30\x00\x00\x00"), []byte(text)),
		"xz":             unhex(xzOfText),
		"bzip2":          unhex(bzip2OfText),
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
	for _, data := range [][]byte{gzipped(text), zstd.EncodeTo(nil, text), unhex(xzOfText), unhex(bzip2OfText)} {
		whole, _ := readAll(bytes.NewReader(data))
		for n := magicSize; n < len(data); n++ {
			lines, err := readAll(bytes.NewReader(data[:n]))
			if err == nil && slices.Equal(lines, whole) {
				continue // only the trailer is gone
			}
			if e := (*Error)(nil); !errors.As(err, &e) || !e.Fatal || slices.ContainsFunc(lines, func(l Line) bool { return !slices.Contains(whole, l) }) {
				t.Fatalf("cut at %d: %v, %v", n, lines, err)
			}
		}
	}
}

func TestAnEmptyArchiveIsEmptyText(t *testing.T) {
	for _, data := range [][]byte{gzipped(nil), unhex("1f8b080000000000000303000000000000000000"), unhex("28b52ffd240001000099e9d851")} {
		if lines, err := readAll(iotest.OneByteReader(bytes.NewReader(data))); lines != nil || err != nil {
			t.Errorf("%x: %v, %v", data, lines, err)
		}
	}
	if _, err := readAll(bytes.NewReader(append(gzipped(nil)[:10], make([]byte, 100)...))); err == nil {
		t.Error("a header and zeros, as a crash leaves, pass for no input")
	}
}

func TestUTF16NeedsItsMark(t *testing.T) {
	for _, order := range []binary.AppendByteOrder{binary.LittleEndian, binary.BigEndian} {
		if _, err := readAll(bytes.NewReader(inUTF16("5 17\n", order))); err == nil || !strings.Contains(err.Error(), "save the file as UTF-8") {
			t.Errorf("%v: %v", order, err)
		}
	}
}

// silent is a sender who waits for an answer.
type silent struct{ *testing.T }

func (s silent) Read([]byte) (int, error) {
	s.Error("the scanner waits for more than a line")
	return 0, io.EOF
}

func TestALoneLineIsReadAtOnce(t *testing.T) {
	for _, text := range []string{"5\n", "5 7\n", "5 17\n", "5 17\r", "é a\n", "\ufeff5 7\n", "50 170\n"} {
		sender := io.MultiReader(iotest.OneByteReader(strings.NewReader(text)), silent{t})
		if line, err := NewScanner("in", sender).Line(); err != nil || line.Text != trimSpace(text) {
			t.Errorf("%q: %v, %v", text, line, err)
		}
	}
}

func TestPeekAndRead(t *testing.T) {
	const text = "<graph>\r\n<node id='ö'/>"
	s := NewScanner("in", iotest.OneByteReader(bytes.NewReader(gzipped(inUTF16("\ufeff"+text, binary.BigEndian)))))
	if head, err := s.Peek(6); string(head) != "<graph" || err != nil {
		t.Errorf("%q, %v", head, err)
	}
	if err := iotest.TestReader(s, []byte(text)); err != nil {
		t.Error(err)
	}
}

func TestQuotedLineBreaks(t *testing.T) {
	s := NewScanner("in", strings.NewReader("\"a\r\n\"\"b\"\"\n#c\",\"d\n\"\n\"e,f\n"))
	table := Table{Delimiter: Comma, Width: 2, in: s}
	line, _ := s.Line()
	if fields, err := table.Fields(line, nil); err != nil || !slices.Equal(fields, []string{"a\n\"b\"\n#c", "d\n"}) {
		t.Errorf("%q, %v", fields, err)
	}
	line, _ = s.Line()
	if _, err := table.Fields(line, nil); err == nil || !strings.Contains(err.Error(), `line 5: "\"e,f": a quote is not closed`) {
		t.Error(err)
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
		strings.Repeat("7", 15<<20): "too long",
	} {
		if _, err := Integer(text, Semicolon); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", Quote(text), err, want)
		}
	}
}

func TestCells(t *testing.T) {
	for text, want := range map[string][2]string{
		"a b": {"a b", "a b"}, "a,b": {`"a,b"`, "a,b"}, `a"b`: {`"a""b"`, `"a""b"`}, " a": {`" a"`, `" a"`}, "-5": {"-5", "-5"},
		"=1+1": {"'=1+1", "'=1+1"}, "'=1": {"''=1", "''=1"}, "'tis": {"'tis", "'tis"}, "#go": {`"#go"`, "#go"},
		"@alice": {"'@alice", "@alice"}, "@SUM(A1)": {"'@SUM(A1)", "'@SUM(A1)"}, "-x|y": {"'-x|y", "'-x|y"}, " +a": {"' +a", `" +a"`},
	} {
		for i, d := range []Delimiter{Comma, Tab} {
			cell := string(d.AppendCell(nil, text))
			fields, _ := d.Split(cell, nil)
			if bare, guarded := d.Unguard(fields[0]); guarded {
				fields[0] = bare
			}
			if cell != want[i] || fields[0] != text {
				t.Errorf("%q becomes %s, want %s, and reads back as %q", text, cell, want[i], fields[0])
			}
		}
	}
}

func BenchmarkSplit(b *testing.B) {
	const line = `17,"Smith, Ann",Oslo,2.5`
	b.Run("Split", func(b *testing.B) {
		var fields []string
		for b.Loop() {
			fields, _ = Comma.Split(line, fields)
		}
	})
	b.Run("csv.Reader", func(b *testing.B) {
		for b.Loop() {
			_, _ = csv.NewReader(strings.NewReader(line)).Read()
		}
	})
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
