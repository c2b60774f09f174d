package main

import (
	"go/scanner"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestTheLibraryNamesNoFlags(t *testing.T) {
	flag := regexp.MustCompile(`(^|\W)--[a-z%]|\s-[a-z]\b|\bthe flag\b`)
	check := func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		source, err := os.ReadFile(path)
		file := token.NewFileSet().AddFile(path, -1, len(source))
		var s scanner.Scanner
		s.Init(file, source, nil, 0)
		for at, kind, text := s.Scan(); kind != token.EOF; at, kind, text = s.Scan() {
			if kind == token.STRING && flag.MatchString(text) {
				t.Errorf("%v: %s names a flag", file.Position(at), text)
			}
		}
		return err
	}
	for _, dir := range []string{"../../bfs", "../../table", "../../internal"} {
		if err := filepath.WalkDir(dir, check); err != nil {
			t.Error(err)
		}
	}
}

func TestTheReadersOptionsAreSpelledAsFlags(t *testing.T) {
	for _, c := range []struct{ graph, flags, want string }{
		{"p q\nq p\nq r\n", "", "choose with --directed or --undirected"},
		{"p q 2\n", "--directed", "directed, as the flag says"},
		{"p q 2\n", "", "--weighted keeps them"},
		{"0,1,2\n7,8,3\n", "", "choose with --header no or --header yes"},
		{"p,NULL\n", "", "with --no-edge 'NULL', or keep it as a node with --exact-names"},
		{"source,p,q\np,0,0\nq,3,0\n", "--weighted", "choose with --no-edge 0 or --no-edge=-1"},
		{"year,team1,team2\n2001,p,q\n", "", "choose the nodes with --graph-columns"},
		{"from,to\np,q\n", "--weight=--columns", `called "--columns": give --weight a name`},
		{"p q\n", "--decimals 1", "--decimals goes with --weighted, --weight, --along or --diagonal"},
		{"p sp 2\n", "--graph-format dimacs", "use --graph-format edgelist"},
		{"X*M\x18", "", "a binary table, not text: a table is given with -t"},
		{"<osm>", "", "OpenStreetMap: read its roads with --graph-format osm"},
	} {
		args := strings.Fields("query --graph - " + c.flags + " p q")
		if _, stderr, _ := hoptable(c.graph, args...); !strings.Contains(stderr, c.want) {
			t.Errorf("%q with %q says %q, want %q", c.graph, c.flags, stderr, c.want)
		}
	}
}
