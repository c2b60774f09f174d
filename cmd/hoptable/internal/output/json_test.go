package output

import (
	"encoding/json"
	"strings"
	"testing"
)

func BenchmarkJSONString(b *testing.B) {
	name, text := strings.Clone("BRCA1"), make([]byte, 0, 16)
	b.Run("AppendJSON", func(b *testing.B) {
		for b.Loop() {
			AppendJSON(text, name)
		}
	})
	b.Run("json.Marshal", func(b *testing.B) {
		for b.Loop() {
			_, _ = json.Marshal(name)
		}
	})
}
