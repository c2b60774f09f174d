package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"
)

func TestMain(m *testing.M) {
	// The race detector otherwise waits a second before each process exits.
	if err := os.Setenv("GORACE", "atexit_sleep_ms=0"); err != nil {
		panic(err)
	}
	testscript.Main(m, map[string]func(){"hoptable": main, "solution": solution})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "flip": flip, "forge": forge},
	})
}

func exitCode(err error) int {
	if exit := (*exec.ExitError)(nil); errors.As(err, &exit) {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// exits CODE COMMAND... requires that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if got := exitCode(ts.Exec(args[1], args[2:]...)); strconv.Itoa(got) != args[0] {
		ts.Fatalf("the exit code is %d, want %s", got, args[0])
	}
}

// flip FILE inverts the bit in the middle of a file.
func flip(ts *testscript.TestScript, _ bool, args []string) {
	data := []byte(ts.ReadFile(args[0]))
	data[len(data)/2] ^= 1
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data, 0o666))
}

// forge TABLE OLD NEW changes a table's moves and repairs its checksum.
func forge(ts *testscript.TestScript, _ bool, args []string) {
	le := binary.LittleEndian
	data := bytes.Replace([]byte(ts.ReadFile(args[0])), []byte(args[1]), []byte(args[2]), 1)
	end := len(data) - 4
	covered := slices.Concat(data[24:][:8+le.Uint32(data[28:])], data[len(data)-int(le.Uint32(data[end-4:])):end])
	le.PutUint32(data[end:], crc32.Checksum(covered, crc32.MakeTable(crc32.Castagnoli)))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), data, 0o666))
}

// hoptable runs the command with some input.
func hoptable(input string, args ...string) (stdout, stderr string, code int) {
	var out, errOut strings.Builder
	cmd := exec.Command("hoptable", args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &errOut
	code = exitCode(cmd.Run())
	return out.String(), errOut.String(), code
}

func TestEveryHelpHasExamples(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(cmd *cobra.Command) {
		if !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("%s has no example", cmd.CommandPath())
		}
		for _, sub := range cmd.Commands() {
			visit(sub)
		}
	}
	visit(newRootCommand(nil))
}
