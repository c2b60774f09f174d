package records_test

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/hex"
	"hash/crc32"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"example.com/hoptable/internal/records"
)

const unpacked = "1 2\n2 3\n3 4\n"

// archives holds unpacked as each format's own command packs it, xz in three blocks.
var archives = map[string]string{
	"gzip":  "1f8b0800000000000003335430e2325230e6325630e1020030e0caca0c000000",
	"zstd":  "28b52ffd04586100003120320a3220330a3320340a2d30c8ca",
	"pzstd": "502a4d18040000001900000028b52ffd04586100003120320a3220330a3320340a2d30c8ca",
	"xz":    "fd377a585a000004e6d6b4460200210116000000742fe5a30100033120320a00dce0820bf8e7e6cf0200210116000000742fe5a30100033220330a00b5f3273188003cbd0200210116000000742fe5a30100033320340a00cf9b372a0249949c00031c041c041c046b788229b1c467fb020000000004595a",
	"bzip2": "425a68393141592653599a0899a70000035800001040003c002000221e936a0c01ab25403c5dc914e142426822669c",
	"lz4":   "04224d186440a70c0000803120320a3220330a3320340a00000000eec19d3e",
}

func archive(t *testing.T, name string) []byte {
	t.Helper()
	data, err := hex.DecodeString(archives[name])
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func unpack(data []byte) (string, error) {
	r, err := records.Decompress(bytes.NewReader(data))
	if err != nil {
		return "", err
	}
	defer func() { _ = r.Close() }()
	text, err := io.ReadAll(r)
	return string(text), err
}

func TestAnArchiveIsWholeOrRefused(t *testing.T) {
	const magic, pzstdPreface = 10, 12
	for name := range archives {
		one := archive(t, name)
		two := bytes.Repeat(one, 2)
		if text, err := unpack(two); text != unpacked+unpacked || err != nil {
			t.Errorf("%s: %q, %v", name, text, err)
		}
		for n := magic; n < len(two); n++ {
			if n == len(one) || name == "pzstd" && n%len(one) == pzstdPreface {
				continue // a whole archive ends here
			}
			if text, err := unpack(two[:n]); err == nil {
				t.Errorf("%s cut at %d of %d gives %q", name, n, len(one), text)
			}
		}
	}
}

func TestTextMayBeginAsBzip2Does(t *testing.T) {
	for _, text := range []string{"BZh", "BZhu,Li\n", "BZh9,BZh1\n", "BZh91A,b\n", "BZh91AY&S x\n"} {
		if got, err := unpack([]byte(text)); got != text || err != nil {
			t.Errorf("%q: %q, %v", text, got, err)
		}
	}
}

func TestAHugeDictionaryIsRefused(t *testing.T) {
	xz := archive(t, "xz")
	block := xz[12:24] // the first block's header
	block[4] = 36      // 1 GiB
	binary.LittleEndian.PutUint32(block[8:], crc32.ChecksumIEEE(block[:8]))
	zst := archive(t, "zstd")
	zst[5] = 19 << 3 // 512 MiB
	for _, data := range [][]byte{xz, zst} {
		if _, err := unpack(data); err == nil || !strings.Contains(err.Error(), "limit of 256 MiB") {
			t.Errorf("%x: %v", data, err)
		}
	}
}

func TestAnArchiveLeftHalfReadLeaksNoGoroutine(t *testing.T) {
	text := bytes.Repeat([]byte(unpacked), 1<<18)
	var gz bytes.Buffer
	w := gzip.NewWriter(&gz)
	_, _ = w.Write(text)
	_ = w.Close()
	for _, data := range [][]byte{gz.Bytes(), zstd.EncodeTo(nil, text)} {
		before := runtime.NumGoroutine()
		if _, err := records.NewScanner("in", bytes.NewReader(data)).Line(); err != nil {
			t.Fatal(err)
		}
		if after := runtime.NumGoroutine(); after > before {
			t.Errorf("%x: %d goroutines, and %d before", data[:4], after, before)
		}
	}
}
