//go:build unix

package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// command returns a command that is killed if it hangs.
func command(t *testing.T, dir string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.WaitDelay = dir, time.Second
	return cmd
}

func shell(t *testing.T, dir, script string) (stdout, stderr string, code int) {
	var out, errOut strings.Builder
	cmd := command(t, dir, "sh", "-c", script)
	cmd.Stdout, cmd.Stderr = &out, &errOut
	code = exitCode(cmd.Run())
	return out.String(), errOut.String(), code
}

func TestEachPairIsAnsweredBeforeTheNextIsSent(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shell(t, dir, "hoptable build -o t.hop --range 0..100")
	for _, args := range []string{"query", "query -t t.hop", "query -t t.hop --jobs 1", "query -t t.hop --cache 1"} {
		for _, dialogue := range [][]string{
			{"5 7\n", "2", "5 17\n\n# and now\n", "4", "1 2\r", "1", "\n1 l\n", "error"},
			{"5\n17\n", "4", "1\n2\n", "1"},
			{"1\n2\n", "1", "1\n2\n", "1"},
			{"5 l7\n", "error", "5 17\n", "4"},
			{"K,N\n17,5\n", "4"},
		} {
			cmd := command(t, dir, strings.Fields("hoptable "+args+" --keep-going")...)
			in, out := must(cmd.StdinPipe()), bufio.NewScanner(must(cmd.StdoutPipe()))
			must(0, cmd.Start())
			for i := 0; i < len(dialogue); i += 2 {
				if must(io.WriteString(in, dialogue[i])); !out.Scan() || out.Text() != dialogue[i+1] {
					t.Errorf("%s: %q is answered by %q", args, dialogue[i], out.Text())
				}
			}
			must(0, cmd.Process.Signal(os.Interrupt)) // while it waits for more
			if code := exitCode(cmd.Wait()); code != 130 {
				t.Errorf("%s: the exit code is %d", args, code)
			}
		}
	}
}

func TestAStoppedBuildKeepsTheOldTable(t *testing.T) {
	t.Parallel()
	for signal, want := range map[syscall.Signal]struct{ code, files int }{
		syscall.SIGINT: {130, 1}, syscall.SIGTERM: {130, 1}, syscall.SIGKILL: {-1, 2},
	} {
		dir := t.TempDir()
		shell(t, dir, "hoptable build -o t.hop --range 0..100")
		old := string(must(os.ReadFile(filepath.Join(dir, "t.hop"))))
		cmd := command(t, dir, "hoptable", "build", "--force", "-o", "t.hop", "--range", "0..99999", "--moves", "(x*x+1)%100000, (7*x+3)%100000, x+1")
		must(0, cmd.Start())
		for writing := false; !writing; time.Sleep(time.Millisecond) {
			for _, temp := range must(filepath.Glob(filepath.Join(dir, ".*"))) {
				info, err := os.Stat(temp)
				writing = err == nil && info.Size() > 0
			}
		}
		must(0, cmd.Process.Signal(signal))
		code, files := exitCode(cmd.Wait()), must(os.ReadDir(dir))
		if code != want.code || len(files) != want.files || string(must(os.ReadFile(filepath.Join(dir, "t.hop")))) != old {
			t.Errorf("%v: the exit code is %d, with the files %v", signal, code, files)
		}
	}
}

func TestFailedWrites(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	shell(t, dir, "hoptable build -o t.hop --range 0..100; echo 5 17 > pairs")
	for script, want := range map[string]string{
		"(yes 5 17 | hoptable query -t t.hop; echo exit $? >&2) | head -1":                  "4\nexit 0\n",
		"(ulimit -f 1; hoptable build -f -o t.hop --range 0..5000); echo exit $?; ls -A":    "exit 3\npairs\nt.hop\nhoptable: write t.hop: file too large\n",
		"(ulimit -f 0; hoptable query 5 17 > out); echo exit $?; rm out":                    "exit 3\nhoptable: cannot write the answers: write /dev/stdout: file too large\n",
		"(ulimit -f 1; hoptable export t.hop -o m.npy 2>/dev/null); echo exit $?; ls -A":    "exit 3\npairs\nt.hop\n",
		"hoptable query -i pairs 2>/dev/null >> pairs; echo exit $?; cat pairs":             "exit 2\n5 17\n",
		"hoptable query --graph pairs 5 17 2>/dev/null >> pairs; echo exit $?; cat pairs":   "exit 2\n5 17\n",
		"(ulimit -f 0; hoptable --help > out); echo exit $?; rm out":                        "exit 3\nhoptable: cannot write the result: write /dev/stdout: file too large\n",
		"hoptable build -f -o pairs --graph - < pairs 2>/dev/null; echo exit $?; cat pairs": "exit 2\n5 17\n",
	} {
		if stdout, stderr, _ := shell(t, dir, script); stdout+stderr != want {
			t.Errorf("%s\ngives %q", script, stdout+stderr)
		}
	}
}

func TestJudgeLeavesNoChildRunning(t *testing.T) {
	t.Parallel()
	endings := []string{"hoptable query", "wait"} // passing, and timing out
	if _, err := exec.LookPath("setsid"); err == nil && runtime.GOOS == "linux" {
		endings = append(endings, "setsid sleep 1000 & wait")
	}
	for _, ending := range endings {
		dir := t.TempDir()
		must(0, syscall.Mkfifo(filepath.Join(dir, "alive"), 0o666))
		alive := must(os.OpenFile(filepath.Join(dir, "alive"), os.O_RDONLY|syscall.O_NONBLOCK, 0))
		program := fmt.Sprintf("exec 3>alive; sleep 1000 & echo started >&3; %s", ending)
		_ = command(t, dir, "hoptable", "judge", "--range", "0..0", "--timeout", "1s", "--", "sh", "-c", program).Run()
		// The pipe ends only when no process holds it any more.
		_ = alive.SetDeadline(time.Now().Add(time.Minute))
		if got, err := io.ReadAll(alive); err != nil || string(got) != "started\n" {
			t.Errorf("%s: read %q, %v", ending, got, err)
		}
		must(0, alive.Close())
	}
}
