package page_test

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"example.com/hoptable/bfs"
	"example.com/hoptable/cmd/hoptable/internal/server"
	"example.com/hoptable/internal/chromium"
	"example.com/hoptable/table"
)

// patience is how long a test waits for the page to come to what it expects. Only a failure takes so long.
const patience = time.Minute

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// The tests share one browser, which the first of them starts.
var (
	stopBrowser   = func() {}
	sharedBrowser = sync.OnceValues(func() (context.Context, error) {
		started, stop, err := chromium.Start(chromium.Find())
		if err == nil {
			stopBrowser = stop
		}
		return started, err
	})
)

func TestMain(m *testing.M) {
	m.Run()
	stopBrowser()
}

// A served is a table to build for a server.
type served struct {
	name    string
	space   *bfs.Space
	sources []bfs.State
}

// build writes the table into a folder, in the place of any with its name, and returns its path.
func (s served) build(t *testing.T, folder string) string {
	path := filepath.Join(folder, s.name+".hop")
	must(table.Build(t.Context(), path, s.space, table.BuildOptions{Sources: s.sources, Replace: true}))
	return path
}

// serve starts a private server of tables in a folder, and returns its URL and a function that stops it.
func serve(t *testing.T, folder string, tables []served) (url string, stop func()) {
	listener := must(net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	opts := server.Options{
		Secret: "/SECRET", Log: slog.New(slog.NewTextHandler(t.Output(), nil)),
		Listen: func() (*net.TCPListener, error) { return listener, nil },
		Locate: func(*table.Table) (table.LocateOptions, error) { return table.LocateOptions{}, nil },
	}
	for _, s := range tables {
		opts.Files = append(opts.Files, server.File{Name: s.name, Path: s.build(t, folder)})
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- server.Serve(ctx, opts) }()
	stop = sync.OnceFunc(func() {
		cancel()
		must(0, <-done)
	})
	t.Cleanup(stop)
	return "http://" + listener.Addr().String() + opts.Secret, stop
}

// A tab shows the page of a private server. Its test fails if the page asks for anything outside that
// server, sends a Referer, breaks its security policy or throws an exception.
type tab struct {
	*testing.T
	ctx        context.Context
	folder     string // of the tables
	url        string
	stopServer func()
}

// open shows the page with a fragment in its address, after any steps that prepare the tab.
func open(t *testing.T, tables []served, fragment string, prepare ...chromedp.Action[chromedp.Void]) *tab {
	switch {
	case testing.Short():
		t.Skip("a browser takes long")
	case chromium.Find() == "":
		t.Skip("Chromium is not on the PATH")
	}
	p := &tab{T: t, folder: t.TempDir()}
	p.url, p.stopServer = serve(t, p.folder, tables)
	ctx, closeTab := chromedp.NewContext(must(sharedBrowser()))
	p.ctx = ctx
	var watchers sync.WaitGroup
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	watchers.Go(func() {
		for message, err := range messages {
			if err == nil && message.Source != "network" { // which tells of every refusal
				t.Errorf("the console says: %s", message.Text)
			}
		}
	})
	watchers.Go(func() {
		for sent, err := range requests {
			if err == nil {
				p.checkRequest(sent.Request)
			}
		}
	})
	t.Cleanup(func() {
		closeTab()
		watchers.Wait()
	})
	p.do(chromedp.EmulateViewport(1144, 700))
	p.do(prepare...)
	p.do(chromedp.Navigate(p.url + "#" + fragment))
	p.expect("document.body.ariaBusy", "false")
	return p
}

func (p *tab) checkRequest(request *network.Request) {
	if !strings.HasPrefix(request.URL, p.url) {
		p.Errorf("the page asks for %s", request.URL)
	}
	if referer, _ := request.Headers["Referer"].(string); referer != "" {
		p.Errorf("the request for %s has the Referer %s", request.URL, referer)
	}
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.Fatal(err)
	}
}

// eventually waits until look finds what is wanted.
func (p *tab) eventually(what, want string, look func() string) {
	p.Helper()
	for deadline := time.Now().Add(patience); look() != want; time.Sleep(15 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("%s\nis   %q\nwant %q", what, look(), want)
		}
	}
}

// value returns that of an expression, as text.
func (p *tab) value(expression string) string {
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		return err.Error()
	}
	return text
}

// expect waits until an expression has a value.
func (p *tab) expect(expression, want string) {
	p.Helper()
	p.eventually(expression, want, func() string { return p.value(expression) })
}

// text returns what an element shows, with single spaces. One that is hidden shows nothing.
func (p *tab) text(selector string) string {
	const shown = `(e => e.checkVisibility() ? e.innerText : "")(document.querySelector(%q))`
	return strings.Join(strings.Fields(p.value(fmt.Sprintf(shown, selector))), " ")
}

func (p *tab) expectText(selector, want string) {
	p.Helper()
	p.eventually(selector, want, func() string { return p.text(selector) })
}

// expectError waits until the page shows an error that has some words.
func (p *tab) expectError(words string) {
	p.Helper()
	p.eventually("the error", words, func() string {
		if text := p.text("#error-text"); !strings.Contains(text, words) {
			return text
		}
		return words
	})
}

// expectAddress waits until the address has a value under a key.
func (p *tab) expectAddress(key, want string) {
	p.Helper()
	p.expect(fmt.Sprintf("new URLSearchParams(location.hash.slice(1)).get(%q)", key), want)
}

// expectColour waits until a pixel of a canvas, given from its middle, is nearest to one of the theme's
// colours. Those of the ramp are called by their place in it, from "0" to "5". A clear pixel has "none".
func (p *tab) expectColour(canvas string, across, down float64, want string) {
	p.Helper()
	const nearest = `((canvas, across, down) => {
		const copy = new OffscreenCanvas(1, 1).getContext("2d");
		const [x, y] = [canvas.width / 2 + across * devicePixelRatio, canvas.height / 2 + down * devicePixelRatio];
		copy.drawImage(canvas, -Math.floor(x), -Math.floor(y));
		const pixel = copy.getImageData(0, 0, 1, 1).data;
		const theme = (name) => getComputedStyle(document.body).getPropertyValue("--" + name).trim();
		const names = ["main-road", "minor-road", "wall", "floor", "route", "danger", "warning"];
		const colours = [...theme("ramp").split(" ").entries(), ...names.map((name) => [name, theme(name)])];
		const gap = ([, hex]) => Math.hypot(...[0, 1, 2].map((i) => parseInt(hex.substr(1 + 2 * i, 2), 16) - pixel[i]));
		return pixel[3] === 0 ? "none" : colours.sort((a, b) => gap(a) - gap(b))[0][0];
	})(document.querySelector(%q), %g, %g)`
	expression := fmt.Sprintf(nearest, canvas, across, down)
	p.eventually(fmt.Sprintf("%s at %g, %g", canvas, across, down), want, func() string { return p.value(expression) })
}

// onStage returns where in the window a pixel lies that is given from the middle of the stage.
func (p *tab) onStage(across, down float64) (x, y float64) {
	const middleOf = `(box => [box.x + box.width / 2, box.y + box.height / 2])(stage.getBoundingClientRect())`
	middle := must(chromedp.Run(p.ctx, chromedp.Evaluate[[2]float64](middleOf)))
	return middle[0] + across, middle[1] + down
}

func (p *tab) clickStage(across, down float64, options ...chromedp.MouseOption) {
	p.Helper()
	x, y := p.onStage(across, down)
	p.do(chromedp.MouseClickXY(x, y, options...))
}

func (p *tab) click(selector string) {
	p.Helper()
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

// press gives an element the focus, and types.
func (p *tab) press(selector, keys string) {
	p.Helper()
	p.do(chromedp.Focus(chromedp.CSS(selector)), chromedp.KeyEvent(keys))
}

// fill replaces the text of a field, and presses Enter.
func (p *tab) fill(selector, text string) {
	p.Helper()
	p.value(fmt.Sprintf("document.querySelector(%q).select()", selector))
	p.press(selector, text+"\r")
}

// pick chooses a table, and does not wait for it.
func (p *tab) pick(name string) {
	p.value(fmt.Sprintf(`tables.value = %q, tables.dispatchEvent(new Event("change"))`, name))
}

func (p *tab) chooseTable(name string) {
	p.Helper()
	p.pick(name)
	p.expect("document.title", name+" · hoptable")
}

// cutOff makes every request of the page fail, until the function that it returns is called.
func (p *tab) cutOff() (reconnect func()) {
	p.value(`connected = fetch, fetch = () => Promise.reject(new TypeError())`)
	return func() { p.value(`fetch = connected`) }
}

// download clicks a button, and returns the file with a name that this saves.
func (p *tab) download(button, name string) string {
	p.Helper()
	folder := p.TempDir()
	allow := browser.SetDownloadBehaviorParams{Behavior: browser.SetDownloadBehaviorBehaviorAllow, DownloadPath: folder}
	must(chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior, allow))
	p.do(chromedp.WaitEnabled(chromedp.CSS(button)))
	p.click(button)
	var content []byte
	p.eventually("the folder of downloads", name, func() string {
		content, _ = os.ReadFile(filepath.Join(folder, name))
		if files := must(os.ReadDir(folder)); len(files) == 1 && len(content) > 0 {
			return files[0].Name()
		}
		return fmt.Sprint(must(os.ReadDir(folder)))
	})
	return string(content)
}
