package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAnEncodingHoldsForEveryFile(t *testing.T) {
	t.Parallel()
	write := func(name, text string) string {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	edges := write("edges.csv", "from,to\nMalm\xf6,Lund\nLund,Esl\xf6v\n")
	declared := write("g.graphml", `<?xml version="1.0" encoding="ISO-8859-1"?><graphml><graph>`+
		"<edge source='Malm\xf6' target='Esl\xf6v'/></graph></graphml>")
	list := "@" + write("list.txt", "Malm\xf6\n")
	marked := "@" + write("marked.txt", "\ufeffMalmö\n")
	for _, c := range []struct{ args, input, want string }{
		{"query --graph " + edges, "Malm\xf6,Esl\xf6v\n", "2\n"},
		{"query --graph " + declared, "Malm\xf6,Esl\xf6v\n", "1\n"},
		{"query --graph " + edges + " --no-through " + list + " Lund Malmö", "", "1\n"},
		{"near --within 0 --graph " + edges + " --sources " + list + " --targets " + marked, "", "Malmö Malmö 0\n"},
	} {
		args := strings.Fields(c.args)
		if stdout, stderr, _ := hoptable(c.input, append(args, "--encoding", "windows-1252")...); stdout != c.want {
			t.Errorf("%s gives %q and %s", c.args, stdout, stderr)
		}
		if _, stderr, code := hoptable(c.input, args...); code != exitUsage || !strings.Contains(stderr, "--encoding") {
			t.Errorf("%s without the flag gives exit code %d and %s", c.args, code, stderr)
		}
	}
}
