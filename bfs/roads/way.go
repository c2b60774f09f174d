package roads

import (
	"cmp"
	"strings"

	"example.com/hoptable/internal/geo"
)

// A way is one of OpenStreetMap's, as the traveller sees it.
type way struct {
	id          int64
	street      *geo.Street // it has the speeds, and other ways may share it
	first, last int32       // its nodes are those of the extract from first until just before last
	rights      [2]right    // by side; unsaid where it is closed for good
	suspended   [2]bool     // by side: it is closed only by the options of this build

	ferry, offGround, motorway bool
	circles                    [2]bool // by side: traffic goes round a roundabout
}

// newWay returns the way of an element, without its nodes.
func (t *traveller) newWay(e *element, known *streets) (w way, usable bool) {
	passages, ferry := t.passages(e)
	if passages == [2]passage{} {
		return w, false
	}
	ts := e.tags
	junction := ts.get("junction")
	street := geo.Street{
		Name:       ts.first("name", "ref"),
		Class:      cmp.Or(ts.first("highway", "railway", "public_transport", "man_made"), "road"),
		Speeds:     [2]float32{passages[0].kmh, passages[1].kmh},
		Pushed:     [2]bool{passages[0].pushed, passages[1].pushed},
		Roundabout: junction == "roundabout" || junction == "circular",
	}
	if ferry {
		street.Class = "ferry"
	}
	w = way{
		id:        e.id,
		street:    known.intern(street),
		rights:    [2]right{passages[0].right, passages[1].right},
		suspended: [2]bool{passages[0].suspended, passages[1].suspended},
		ferry:     ferry,
		offGround: t.offGround.matches(ts),
		motorway:  t.motorway.matches(ts),
	}
	if junction == "roundabout" {
		oneway := ts.get("oneway")
		w.circles[1] = oneway == "-1" || oneway == "reverse"
		w.circles[0] = !w.circles[1] && oneway != "no"
	}
	return w, true
}

func (w *way) open() bool { return w.street.Speeds != [2]float32{} }

// setSpeed gives each open side of the way so many km/h.
func (w *way) setSpeed(kmh float64) {
	street := *w.street
	for side, old := range street.Speeds {
		if old > 0 {
			street.Speeds[side] = float32(kmh)
		}
	}
	w.street = &street
}

// streets keeps one copy of each street and of each word, however many ways have it.
type streets struct {
	all   map[geo.Street]*geo.Street
	words map[string]string
}

func (s *streets) intern(street geo.Street) *geo.Street {
	if s.all == nil {
		s.all, s.words = map[geo.Street]*geo.Street{}, map[string]string{}
	}
	if known := s.all[street]; known != nil {
		return known
	}
	kept := street
	kept.Name, kept.Class = s.word(street.Name), s.word(street.Class)
	s.all[kept] = &kept
	return &kept
}

func (s *streets) word(text string) string {
	text = strings.ToValidUTF8(text, "\ufffd")
	if known, ok := s.words[text]; ok {
		return known
	}
	s.words[text] = text
	return text
}
