package main

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestSlurmScript(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/slurm",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Setup: func(env *testscript.Env) error {
			script, err := filepath.Abs("../../scripts/slurm-build.sh")
			env.Setenv("SLURM_BUILD", script)
			return err
		},
	})
}
