//go:build unix

package main

import (
	"context"
	"fmt"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/dustin/go-humanize"

	"example.com/hoptable/bfs"
	"example.com/hoptable/internal/chromium"
)

// stopwatch runs in the page. The page sets a mark whenever it has painted roads, and shown(mark)
// resolves once the frame with that picture is done: to the time, and the bytes that the server has sent.
const stopwatch = `
performance.setResourceTimingBufferSize(10000);
const frame = () => new Promise(requestAnimationFrame);
const bytes = () => performance.getEntriesByType("resource").reduce((sum, entry) => sum + entry.encodedBodySize, 0);
const now = () => ({Seconds: performance.now() / 1000, Bytes: bytes()});
const shown = (mark) => new Promise((resolve) => new PerformanceObserver((marks, observer) => {
	if (marks.getEntriesByName(mark).length === 0) return;
	observer.disconnect();
	frame().then(frame).then(now).then(resolve);
}).observe({type: "mark"}));
const firstPicture = shown("drawn");
const recolour = async (point) => {
	while (document.body.ariaBusy === "true") await frame();
	const [before, done] = [now(), shown("coloured")];
	from.value = point;
	from.dispatchEvent(new Event("change", {bubbles: true}));
	const after = await done;
	return {Seconds: after.Seconds - before.Seconds, Bytes: after.Bytes - before.Bytes};
};`

// A picture is what it took to show one.
type picture struct{ Seconds, Bytes float64 }

// page measures the page in a window of 1,280 × 800 pixels, which Chromium draws without a graphics card.
func (b *bench) page() {
	heading("The page, in Chromium", "First picture, from a new server", "A new origin, within 30 minutes")
	path := chromium.Find()
	if path == "" {
		row("Chromium", skipped, skipped)
		return
	}
	browser, stop, err := chromium.Start(path)
	check(err)
	defer stop()
	for _, g := range []graph{porto, largeCountry} {
		t := b.table(g, "labels")
		middle := t.Space().Name(randomPoints(t, 1, 7)[0])
		b.look(browser, b.title(g)+", the whole map", t, "")
		b.look(browser, b.title(g)+", at zoom 13", t, "&zoom=13&at="+middle)
	}
}

// look prints the row of one view.
func (b *bench) look(browser context.Context, title string, t *built, view string) {
	var firsts, recolourings []picture
	for round := range b.scaled(5) {
		first, later := b.visit(browser, t, view, randomPoints(t, 9, uint64(round)))
		firsts, recolourings = append(firsts, first), append(recolourings, later...)
	}
	row(title, medianPicture(firsts), medianPicture(recolourings))
}

// visit opens the page of a new server in a new tab, and then moves the origin to each of some points.
func (b *bench) visit(
	browser context.Context, t *built, view string, origins []bfs.State,
) (first picture, later []picture) {
	address, stopServer := startServer(b.binary, "serve", "-t", t.path, "--listen", "127.0.0.1:0")
	defer stopServer()
	tab, closeTab := chromedp.NewContext(browser)
	defer closeTab()
	script := cdppage.AddScriptToEvaluateOnNewDocumentParams{Source: stopwatch}
	must(chromedp.Call(tab, cdppage.AddScriptToEvaluateOnNewDocument, script))
	url := "http://" + address + "/#limit=30min" + view
	check(chromedp.Do(tab, chromedp.EmulateViewport(1280, 800), chromedp.Navigate(url)))

	first = await(tab, "firstPicture")
	for _, origin := range origins {
		later = append(later, await(tab, fmt.Sprintf("recolour(%q)", t.Space().Name(origin))))
	}
	return first, later
}

// await returns what a promise of the stopwatch resolves to.
func await(tab context.Context, promise string) picture {
	ctx, cancel := context.WithTimeout(tab, patience)
	defer cancel()
	return must(chromedp.Run(ctx, chromedp.Evaluate[picture](promise, chromedp.EvalAwaitPromise)))
}

func medianPicture(pictures []picture) string {
	var seconds, bytes []float64
	for _, p := range pictures {
		seconds, bytes = append(seconds, p.Seconds), append(bytes, p.Bytes)
	}
	return duration(median(seconds)) + ", " + humanize.Bytes(uint64(median(bytes)))
}
