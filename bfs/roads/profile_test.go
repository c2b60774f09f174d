package roads_test

import (
	"errors"
	"strings"
	"testing"

	"example.com/hoptable/bfs"
	"example.com/hoptable/bfs/roads"
)

func TestEveryBuiltInProfileReads(t *testing.T) {
	for _, name := range roads.BuiltinNames() {
		text, _ := roads.ProfileText(name)
		if _, err := roads.ReadProfile(strings.NewReader(text)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestARuleThatCanNeverMatchIsRefused(t *testing.T) {
	for _, line := range []string{
		"closed maxweight<=7.5", "closed maxweight<7.5", "closed maxweight=<7.5", "closed surface==sand",
		"closed surface~=sand", "closed surface=sand,mud", "closed surface=sand, surface=mud", `closed surface="sand"`,
		"closed highway=motorway*", "closed Highway=track", "closed highway=Track", "closed surface=sand&surface=mud",
		"closed toll=yes&toll!=*", "closed access:conditional=no", "closed cycleway:*=no", "closed surface=sand|",
		"access motorcar=yes", "access motorcar,vehicle", "allow yes,permissive", "allow yes;permissive",
		"allow foot=yes",
		"stops bollard,block", "signed 5 highway=track", "push_access foot", "implies_signed ferry=primary",
		"closed highway=primary;secondary", "closed highway=track&surface!=sand;mud",
		"contraflow cycleway=opposite", "vehicle height=3", "limit height maxheight", "never_opens goods",
	} {
		_, err := roads.ReadProfile(strings.NewReader("road 25 highway=residential\naccess access\n" + line))
		if !errors.Is(err, bfs.ErrSpace) || !strings.Contains(err.Error(), "line 3") ||
			!strings.Contains(err.Error(), "never match") {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestPatterns(t *testing.T) {
	const text = "road 25 highway=residential\nclosed surface=sand|mud ford=*&ford!=no lit=no&sidewalk!=*"
	o := roads.Options{Profile: must(roads.ReadProfile(strings.NewReader(text)))}
	for tags, want := range map[string]string{
		"surface=mud": "", "surface=sett": "<>", "ford=stream": "", "ford=no": "<>",
		"lit=no": "", "lit=no,sidewalk=left": "<>",
	} {
		t.Run(tags, func(t *testing.T) { wantPassed(bypass(street+","+tags, "").open(t, o), want) })
	}
}

func TestANetworkKnowsWhatContradictsIt(t *testing.T) {
	built := at(1, "08:00")
	built.Vehicle, built.Avoid, built.Speed = roads.Vehicle{Height: 2.5}, []string{"toll", "ferry"}, 80
	built.Changes = []roads.Changes{wayAt(2, roads.Both, shut)}
	network := roads.Of(bypass(street, "").open(t, built).Space())
	agreeing := roads.Options{Vehicle: roads.Vehicle{Weight: 2}, Avoid: []string{"ferry", "toll"}}
	for _, o := range []roads.Options{{}, built, agreeing} {
		if err := network.Contradiction(o); err != nil {
			t.Errorf("%+v: %v", o, err)
		}
	}
	for want, o := range map[string]roads.Options{
		"Profile": {Profile: roads.Builtin("truck")}, "Vehicle": {Vehicle: roads.Vehicle{Height: 2}},
		"Speed": {Speed: 90},
		"Avoid": {Avoid: []string{"toll"}}, "Shortest": {Shortest: true}, "At": at(1, "09:00"),
		"DriveOn": {DriveOn: roads.Left}, "Changes": changed(wayAt(2, roads.Forward, shut)),
	} {
		if e, ok := errors.AsType[*roads.OptionError](network.Contradiction(o)); !ok || e.Option != want {
			t.Errorf("%s: %v", want, e)
		}
	}
}
