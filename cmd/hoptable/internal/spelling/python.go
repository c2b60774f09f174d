package spelling

import (
	"os"
	"strings"
)

// ForPython reports whether the Python package has started the command. Messages then speak of
// the arguments of its functions.
func ForPython() bool { return os.Getenv("HOPTABLE_CALLER") == "python" }

// arguments has Python's for each flag that it passes on. One that ends in = takes a value.
var arguments = map[string]string{
	"--along":        "along=",
	"--at":           "at=",
	"--avoid":        "avoid=",
	"--changes":      "changes=",
	"--directed":     "directed=True",
	"--drive-on":     "drive_on=",
	"--force":        "force=True",
	"--kerb":         "kerb=True",
	"--profile":      "profile=",
	"--shortest":     "shortest=True",
	"--skip-unknown": "skip_unknown=True",
	"--snap":         "snap=",
	"--speed":        "speed=",
	"--undirected":   "directed=False",
	"--vehicle":      "vehicle=",
	"--weight":       "weight=",
	"--weighted":     "weight=True",
}

// Typed returns a flag, which a value may follow after a space, as the caller would type it.
func Typed(flag string) string {
	name, value, _ := strings.Cut(flag, " ")
	if argument, ok := arguments[name]; ok && ForPython() {
		return argument + value
	}
	return flag
}
