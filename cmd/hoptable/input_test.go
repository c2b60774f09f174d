package main

import (
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

func TestEveryFormGivesTheSameAnswers(t *testing.T) {
	t.Parallel()
	const clean, want = "5 17\n15964 89498\n100000 0\n", "4\n4781\n100000\n" // published for BOJ 1697
	with := func(oldNew ...string) string { return strings.NewReplacer(oldNew...).Replace(clean) }
	csv := with(" ", ",")
	var gzipped bytes.Buffer
	w := gzip.NewWriter(&gzipped)
	_, _ = w.Write([]byte(clean))
	_ = w.Close()
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(with(" ", "\t", "\n", "\r\n"))

	for name, input := range map[string]string{
		"clean": clean, "count": "3\n" + clean, "padded count": "3,\n" + csv, "count and header": "3\nN K\n" + clean,
		"one a line": with(" ", "\n"), "count and one a line": "3\n" + with(" ", "\n"),
		"tabs": with(" ", "\t"), "commas": csv, "comma and space": with(" ", ", "), "semicolons": with(" ", ";"), "pipes": with(" ", " | "),
		"aligned": with(" ", "  \t ", "\n", " \n  "), "non-breaking": with(" ", "\u00a0"), "trailing commas": with(" ", ",", "\n", ",\n"),
		"quoted": "\"5\",\"17\"\n\"15964\" \"89498\"\n\"100000\";0\n",
		"CRLF":   with("\n", "\r\n"), "CR": with("\n", "\r"), "no final newline": strings.TrimSpace(clean),
		"empty rows": "\n,\n" + with("\n", "\n\n;;\n"), "comments": "# a\n" + with("\n", " # b\n% c\n"),
		"BOM": "\ufeff" + clean, "UTF-16": utf16, "gzip": gzipped.String(), "zstd": string(zstd.EncodeTo(nil, []byte(clean))),
		"header": "Source,Target\n" + csv, "title": "sep=,\nQueries of 2026,\n\nstart,end\n" + csv, "title alone": "My pairs for today\n" + csv, "other header": "here there\n" + clean,
		"sentence title": "Moves from N to K\nStart (N),Target (K)\n" + csv, "R": "V1,V2\n" + csv, "margin": with("5 17", ",5,17", "15964 ", ",15964,"),
		"joined files":     "from,to\n5,17\n\ufefffrom,to\n15964,89498\n100000,0\n",
		"reversed":         "K N\n17 5\n89498 15964\n0 100000\n",
		"commented header": "# target source\n17 5\n89498 15964\n0 100000\n",
		"index and extras": ",to,note,FROM\n0,17,\"a,\nb\",5\n1,89498,,15964\n2,0,c,100000\n",
		"spellings":        "+5 017\n15964.0 89498.00\n1e+05 0\n",
		"thousands":        "5 17\n15,964 89,498\n\"100,000\",0\n",
		"thousands spaces": "N;K\n5,0;17\n15\u00a0964;89 498\n100'000;0\n",
		"--columns=3,2":    "9,17,5\n9,89498,15964\n9,0,100000\n",
		"--columns=b,a":    "a b c\n17 5 9\n89498 15964 9\n0 100000 9\n",
		"--columns=2,1":    "here,there\n17,5\n89498,15964\n0,100000\n",
	} {
		args := []string{"query"}
		if strings.HasPrefix(name, "--") {
			args = append(args, name)
		}
		if stdout, stderr, code := hoptable(input, args...); stdout != want || code != 0 {
			t.Errorf("%s: got %q, exit code %d, %s", name, stdout, code, stderr)
		}
	}
}

func TestWhatIsUnclearIsRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ input, answers, message string }{
		{"5 17\n5 100001\n1 2\n", "4\n", `standard input, line 2: "5 100001": no such state: 100001 is outside the range 0..100000`},
		{"5 l7\n1 2\n", "", `line 1: "5 l7": "l7" is not an integer`},
		{"5 l7\nN K\n1 2\n", "", "a title or a row"},
		{"1,5,\n2,,17\n", "3\n", "line 2"},
		{"1,5\n,2,17\n", "3\n", "line 2"},
		{"id,b,c\n1,5,17\n", "", "--columns"},
		{"N K weight\n5 17\n", "", "line 1"},
		{"source\n5\n17\n", "", "line 1"},
		{"five seventeen\n", "", "line 1"},
		{"5 17.5\n", "", "fraction"},
		{"5 99999999999999999999\n", "", "too large"},
		{"5 17\n6\n", "4\n", "line 2: \"6\": a field is missing"},
		{"5\n", "", "a field is missing"},
		{"5,\n17,\n", "", "line 1: \"5,\": a field is missing"},
		{",17\n1,2\n", "", "line 1: \",17\": a field is missing"},
		{"0 5 17\n", "", "3 columns without names"},
		{"source,target\n1,000,17\n", "", "3 fields where 2"},
		{"source,target,from,to\n1,2,3,4\n", "", "--columns"},
		{"3\n5 17\n", "4\n", "line 1: \"3\": this is a wrong count"},
		{"1\n5 17\n1 2\n", "4\n", "a count of 1"},
		{"5\n17\n1\n", "4\n", "no target"},
		{"5\n17\n1 2\n3\n", "4\n", "one form"},
		{"5\n17\n\"\"\n1\n", "4\n", "the state is missing"},
		{"1,000\n2,000\n", "", "one number or a pair"},
		{"5 1.000\n", "", "thousands or a fraction"},
		{"5 17\n#N/A 3\n", "4\n", "line 2"},
		{"5 \"17\n", "", "quote"},
		{"\x7fELF\x02\x01\x00\x00", "", "binary"},
		{"PK\x03\x04", "", "CSV"},
	} {
		if stdout, stderr, code := hoptable(c.input, "query"); stdout != c.answers || code != 2 || !strings.Contains(stderr, c.message) {
			t.Errorf("%q: got %q, exit code %d, %s", c.input, stdout, code, stderr)
		}
	}
}
