package roads_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
)

// Fields of protocol buffers.
func number(field int, v uint64) []byte {
	return binary.AppendUvarint(binary.AppendUvarint(nil, uint64(field)<<3), v)
}

func nested(field int, parts ...[]byte) []byte {
	data := slices.Concat(parts...)
	return append(binary.AppendUvarint(binary.AppendUvarint(nil, uint64(field)<<3|2), uint64(len(data))), data...)
}

// A listStyle is one of the ways in which a repeated field may be written.
type listStyle func(field int, values ...uint64) []byte

func packed(field int, values ...uint64) []byte {
	var data []byte
	for _, v := range values {
		data = binary.AppendUvarint(data, v)
	}
	return nested(field, data)
}

func unpacked(field int, values ...uint64) (data []byte) {
	for _, v := range values {
		data = append(data, number(field, v)...)
	}
	return data
}

// scattered has a part of each style, among unknown fields: a group, and both of fixed width.
func scattered(field int, values ...uint64) []byte {
	group, fixed64, fixed32 := []byte{15<<3 | 3, 1 << 3, 9, 15<<3 | 4}, []byte{14<<3 | 1, 8: 0}, []byte{13<<3 | 5, 4: 0}
	return slices.Concat(
		packed(field, values[0]),
		group,
		fixed64,
		unpacked(field, values[1:]...),
		packed(field),
		fixed32,
	)
}

func (list listStyle) deltas(field int, values ...int64) []byte {
	var zigzags []uint64
	last := int64(0)
	for _, v := range values {
		zigzags = append(zigzags, uint64((v-last)<<1^(v-last)>>63))
		last = v
	}
	return list(field, zigzags...)
}

func squeezed(data []byte, writer func(io.Writer) io.WriteCloser) []byte {
	var b bytes.Buffer
	w := writer(&b)
	must(w.Write(data))
	must(0, w.Close())
	return b.Bytes()
}

// Each compression is a field of a blob.
var compressions = map[int]func([]byte) []byte{
	1: slices.Clone[[]byte],
	3: func(b []byte) []byte {
		return squeezed(b, func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) })
	},
	6: func(b []byte) []byte {
		out := make([]byte, lz4.CompressBlockBound(len(b)))
		return out[:must(lz4.CompressBlock(b, out, nil))]
	},
	7: func(b []byte) []byte { return must(zstd.NewWriter(nil)).EncodeAll(b, nil) },
}

// A pbfStyle is how a tool writes a PBF file.
type pbfStyle struct {
	compression int
	feature     string
	list        listStyle
	located     bool // ways carry their coordinates, and the nodes without tags are left out
}

func (p pbfStyle) blob(kind string, parts ...[]byte) []byte {
	block := slices.Concat(parts...)
	data := slices.Concat(number(2, uint64(len(block))), nested(p.compression, compressions[p.compression](block)))
	header := slices.Concat(nested(1, []byte(kind)), number(3, uint64(len(data))))
	return slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(header))), header, data)
}

func crossingPBF(compression int, feature string) []byte {
	return pbfStyle{compression: compression, feature: feature, list: packed}.crossing()
}

// crossing is the map of crossingXML, written from the format's description.
func (p pbfStyle) crossing() []byte {
	var words []byte
	for word := range strings.SplitSeq(" highway residential traffic_signals type restriction no_left_turn from via to", " ") {
		words = append(words, nested(1, []byte(word))...)
	}
	list, deltas := p.list, p.list.deltas
	north, east := int64(math.Round(1e9/metresNorth)), int64(math.Round(1e9/metresEast))
	lats, lons := map[int64]int64{1: -north, 3: north}, map[int64]int64{2: -east, 4: east}
	way := func(id uint64, from, to int64) []byte {
		var places []byte
		if p.located {
			places = slices.Concat(deltas(9, lats[from], lats[to]), deltas(10, lons[from], lons[to]))
		}
		return nested(3, number(1, id), list(2, 1), list(3, 2), deltas(8, from, to), places)
	}
	deleted := nested(3, number(1, 9), list(2, 1), list(3, 2), nested(4, number(6, 0)), deltas(8, 1, 2))
	relation := nested(
		4,
		number(1, 1),
		list(2, 4, 5),
		list(3, 5, 6),
		list(8, 7, 8, 9),
		deltas(9, 1, 5, 2),
		list(10, 1, 0, 1),
	)
	dense := nested(
		2,
		deltas(1, 1, 2, 5, 3),
		deltas(8, -north, 0, 0, north),
		deltas(9, 0, -east, 0, 0),
		list(10, 0, 0, 1, 3, 0, 0),
	)
	plain := nested(1, number(1, 4<<1), number(8, 0), number(9, uint64(east-7)*10<<1))
	if p.located {
		dense, plain = nested(2, deltas(1, 5), deltas(8, 0), deltas(9, 0), list(10, 1, 3, 0)), nil
	}
	return slices.Concat(
		p.blob("OSMHeader", nested(4, []byte("OsmSchema-V0.6")), nested(4, []byte(p.feature))),
		p.blob("OSMData", nested(1, words), nested(2, dense), nested(2, relation)),
		p.blob("OSMData", nested(1, words), nested(2, way(2, 5, 2), way(1, 1, 5), way(3, 3, 5), way(4, 5, 4), deleted)),
		p.blob("OSMData", nested(1, words), nested(2, plain), number(17, 10), number(20, 700)))
}

func crossingXML() string {
	s := crossing().restrict("restriction=no_left_turn", "from:w1 via:n5 to:w2")
	s.nodes = s.nodes[:4]
	return s.node(5, xy{}, "highway=traffic_signals").xml()
}

func read(data []byte) (*bfs.Space, error) {
	s, _, err := roads.Read(bytes.NewReader(data), roads.Options{})
	return s, err
}

func TestEveryFormOfAMapGivesTheSameSpace(t *testing.T) {
	text := crossingXML()
	body := strings.TrimPrefix(text, "<osm>")
	want := must(read([]byte(text)))
	wide := must(
		binary.Append(
			nil,
			binary.LittleEndian,
			utf16.Encode([]rune("\ufeff<?xml version='1.0' encoding='UTF-16'?>"+text)),
		),
	)
	for name, data := range map[string][]byte{
		"raw PBF":   crossingPBF(1, "DenseNodes"),
		"zlib PBF":  crossingPBF(3, "DenseNodes"),
		"lz4 PBF":   crossingPBF(6, "DenseNodes"),
		"zstd PBF":  crossingPBF(7, "DenseNodes"),
		"unpacked":  pbfStyle{3, "DenseNodes", unpacked, false}.crossing(),
		"scattered": pbfStyle{3, "DenseNodes", scattered, false}.crossing(),
		"located":   pbfStyle{3, "LocationsOnWays", packed, true}.crossing(),
		"indexed":   append(pbfStyle{compression: 1}.blob("Index", []byte{0xff}), crossingPBF(3, "DenseNodes")...),
		"invisible": []byte(`<osm><node id="77" version="2" visible="false"/>` + body),
		"gzip":      squeezed([]byte(text), func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) }),
		"UTF-16":    wide,
		"Latin-1":   []byte("<?xml version='1.0' encoding='ISO-8859-1'?><osm><note>Stra\xdfe</note>" + body),
		"joined":    []byte(text + text),
		"edited":    []byte(`<osm><way id="-9" action="delete"><nd ref="1"/><nd ref="2"/>` + xmlTags(street) + "</way>" + body),
	} {
		if got, err := read(data); err != nil || !got.Equal(want) {
			t.Errorf("%s: another space, or %v", name, err)
		}
	}
	t.Setenv("TMPDIR", t.TempDir())
	if got, _, err := roads.Read(
		io.MultiReader(strings.NewReader(text)),
		roads.Options{},
	); err != nil ||
		!got.Equal(want) {
		t.Errorf("a pipe: another space, or %v", err)
	}
}

func TestWhatIsNoMapIsRefused(t *testing.T) {
	text := crossingXML()
	for data, want := range map[string]string{
		"":                    "not an OpenStreetMap file",
		"1 2\n2 3\n":          "not an OpenStreetMap file",
		"<graphml></graphml>": "not an OpenStreetMap file",
		"<osmChange/>":        "file of changes",
		"<osm/>":              "no roads for the profile car",
		text[:len(text)-9]:    "XML syntax error on line",
		string(crossingPBF(3, "HistoricalInformation")):                              "history file",
		string(crossingPBF(3, "Teleports")):                                          `knows "Teleports"`,
		`<osm><way id="1"/><way id="1" version="2" visible="false"/></osm>`:          "history file",
		`<osm><way id="1" version="1"/><way id="1" version="2"/></osm>`:              "history file",
		crossing().way(1, street, 1, 2).xml():                                        "way 1 has two versions",
		crossing().node(1, xy{5, 5}, "").xml():                                       "node 1 has two versions",
		strings.Replace(text, `ref="1"/>`, `ref="x"/>`, 1):                           `line 2: <nd> has the ref "x"`,
		strings.Replace(text, `lat="0.`, `lat="91.`, 1):                              "no latitude and longitude",
		draw().way(1, street, 1, 2).xml():                                            "lacks the nodes",
		draw(xy{0, 0}, xy{9, 0}).way(1, "route=ferry", 1, 2).xml():                   "no roads",
		strings.Replace(text, "</osm>", "<error>Lost the database</error></osm>", 1): "Lost the database",
		`<osm><remark>runtime error: Query timed out</remark></osm>` + text:          "Query timed out",
	} {
		if _, err := read([]byte(data)); !errors.Is(err, bfs.ErrSpace) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: %v, want %s", data, err, want)
		}
	}
}

func TestADamagedPBF(t *testing.T) {
	file := crossingPBF(3, "DenseNodes")
	want := must(read(file))
	whole := 0
	for size := range file {
		if _, err := read(file[:size]); err == nil {
			whole++
		}
	}
	if whole != 1 { // nothing marks the end of a file, so a cut between blocks makes an extract
		t.Errorf("%d cut files are read, want only that which lacks its last block", whole)
	}
	for i := range file {
		damaged := slices.Clone(file)
		damaged[i] ^= 0x14
		if got, err := read(damaged); err == nil && !got.Equal(want) {
			t.Errorf("damage to byte %d gives another space", i)
		}
	}
	raw := crossingPBF(1, "DenseNodes") // it has no checksums, so damage reaches the parser
	for i := range 2 * len(raw) {
		damaged := slices.Clone(raw)
		damaged[i/2] ^= []byte{0x03, 0x88}[i%2]
		if _, err := read(damaged); err != nil && !errors.Is(err, bfs.ErrSpace) {
			t.Errorf("damage to byte %d: %v", i/2, err)
		}
	}
}
