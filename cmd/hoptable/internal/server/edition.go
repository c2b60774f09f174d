package server

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"example.com/hoptable/bfs/roads"
	"example.com/hoptable/cmd/hoptable/internal/answer"
	"example.com/hoptable/cmd/hoptable/internal/output"
	"example.com/hoptable/table"
)

// editionHeader is how clients tell whether several answers belong together.
const editionHeader = "Hoptable-Edition"

// An edition is a table as its file held it at one time. Each request is answered
// from one edition alone.
type edition struct {
	*server
	name    string    // of the table
	id      []string  // the value of editionHeader
	written time.Time // when the file was
	users   sync.WaitGroup
	damaged atomic.Bool // some of its pages have proved to be

	table    *table.Table
	locate   table.LocateOptions // for the server's own routes
	names    output.Names
	network  *roads.Network // nil unless it has roads
	hasRoads bool
	// plainPair answers the commonest request, which costs less than to get ready for it.
	plainPair func() (answer.Single, error)
}

func newEdition(name string, t *table.Table) *edition {
	network := roads.Of(t.Space())
	return &edition{
		name: name, id: []string{rand.Text()},
		table: t, names: output.NamesOf(t.Space()), network: network, hasRoads: network != nil,
		plainPair: sync.OnceValues(func() (answer.Single, error) {
			return answer.NewSingle(output.JSONL, t, answer.PairOptions{})
		}),
	}
}

// borrow gives the call the edition that choose picks from the current ones. That edition
// stays open until the call gives it back.
func (c *call) borrow(choose func([]*edition) (*edition, error)) error {
	c.mu.RLock()
	defer c.mu.RUnlock()
	e, err := choose(c.editions)
	if err != nil {
		return err
	}
	e.users.Add(1)
	c.edition = e
	c.response.table = e.name
	c.response.Header()[editionHeader] = e.id
	return nil
}

func (c *call) giveBack() {
	if c.edition != nil {
		c.users.Done()
	}
}

// noteDamage remembers an error that shows the edition to be damaged.
func (e *edition) noteDamage(err error) {
	if errors.Is(err, table.ErrDamaged) {
		e.damaged.Store(true)
	}
}

// install gives an edition to all later requests for its table, and closes the edition before
// it once the earlier requests are done.
func (s *server) install(e *edition) {
	s.mu.Lock()
	defer s.mu.Unlock()
	i := indexByName(s.editions, e.name)
	old := s.editions[i]
	e.server, s.editions[i] = s, e
	go func() {
		old.users.Wait()
		_ = old.table.Close() // it was only read
	}()
}

// currentEditions are for describing. Their tables may be closed at any time.
func (s *server) currentEditions() []*edition {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return slices.Clone(s.editions)
}

// tables answers GET /v1/tables.
func (c *call) tables() (reply, error) {
	if err := parameters(c.request.URL.RawQuery, nil, nil); err != nil {
		return reply{}, err
	}
	type entry struct {
		Name    string   `json:"name"`
		Edition string   `json:"edition"`
		Profile string   `json:"profile,omitempty"`
		Avoid   []string `json:"avoid,omitempty"`
	}
	var entries []entry
	for _, e := range c.currentEditions() {
		entries = append(entries, entry{e.name, e.id[0], e.profile(), e.avoid()})
	}
	text, err := json.Marshal(map[string][]entry{"tables": entries})
	return jsonReply(append(text, '\n')), err
}

// profile returns "" for a table without roads.
func (e *edition) profile() string {
	if !e.hasRoads {
		return ""
	}
	return e.network.Profile()
}

// avoid returns the classes of roads that the table was built to avoid, in order.
func (e *edition) avoid() []string {
	if !e.hasRoads {
		return nil
	}
	return e.network.Recipe().Avoid
}
